package manager

import (
	"errors"
	"fmt"
	"net"
	"net/url"
	"regexp"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"
)

var plainPath = regexp.MustCompile(`^(/[\w~-][\w.~-]*)*$`)

// readWebhookURL checks --webhook-url, and sets base from it. Its port is the default for --webhook-port.
func (o *options) readWebhookURL() error {
	if o.webhookURL == "" {
		return nil
	}
	base, err := url.Parse(strings.TrimRight(o.webhookURL, "/"))
	if err != nil || base.Scheme != "https" || base.Hostname() == "" {
		return errors.New("--webhook-url must be https://host[:port], since the API server calls webhooks only over TLS")
	}
	ip := net.ParseIP(base.Hostname())
	port, _ := strconv.Atoi(base.Port())
	switch {
	case base.User != nil || strings.ContainsAny(o.webhookURL, "?#"):
		return errors.New("--webhook-url must have no user, query or fragment")
	case ip.IsUnspecified(), ip == nil && len(validation.IsDNS1123Subdomain(strings.ToLower(base.Hostname()))) > 0:
		return fmt.Errorf("--webhook-url must name a host that the API server can call, not %q", base.Hostname())
	case base.Port() != "" && !isPort(port):
		return fmt.Errorf("--webhook-url has port %s, which must be from 1 to 65535", base.Port())
	case !plainPath.MatchString(base.EscapedPath()):
		return fmt.Errorf("--webhook-url has path %q, whose parts may hold only letters, digits and _.~-", base.EscapedPath())
	}
	o.base = base
	if port != 0 && !o.given.Has("webhook-port") {
		o.webhookPort = port
	}
	return nil
}
