package doctor

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	"k8s.io/utils/ptr"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/plugin/install"
	"toporoute.io/toporoute/internal/plugin/summary"
	"toporoute.io/toporoute/internal/policy"
)

// webhookPaths is those that every installation needs, the most important first.
var webhookPaths = []string{install.DefaultPath, install.SlicePath, install.ValidatePath}

func (c *checker) checkWebhooks(ctx context.Context, calls install.Calls) {
	hooks := c.install.Hooks
	const effect = "InPlace hints do not hold without the webhooks, and annotations are not checked."
	missing := slices.DeleteFunc(slices.Clone(webhookPaths), func(path string) bool { return hooks[path].Target() != "" })
	switch {
	case c.install.HooksErr == nil && len(missing) > 0:
		c.add(CheckWebhooks, c.webhookFault(missing[0]), Certain, fmt.Sprintf("Not configured: %s. %s", strings.Join(missing, ", "), effect), fixInstall)
	case calls.Err != nil:
		c.unknown(CheckWebhooks, calls.Err)
	case !calls.Defaulted || !calls.Denied:
		status := c.webhookFault(install.SlicePath)
		if calls.Defaulted {
			status = c.webhookFault(install.ValidatePath)
		}
		where := cmp.Or(strings.TrimSuffix(hooks[install.SlicePath].Target(), "/"+install.SlicePath), "the manager")
		cause, fix := c.whyUnanswered(ctx, hooks[install.DefaultPath], calls)
		c.add(CheckWebhooks, status, Certain, fmt.Sprintf("A dry run got no answer from %s.%s %s", where, cause, effect), fix)
	default:
		c.add(CheckWebhooks, OK, Certain, "The API server calls the webhooks, and trusts their certificate.", "")
	}
	for _, path := range append(slices.Clone(webhookPaths), install.BindingPath) {
		if ptr.Deref(hooks[path].Failure, admissionv1.Ignore) != admissionv1.Ignore {
			c.add(CheckWebhooks, Warning, Certain, path+" fails closed, so writes stop whenever the manager is down.", "Set its failurePolicy to Ignore.")
		}
	}
}

// webhookFault is how bad it is if a webhook cannot be called. Only InPlace needs them, and not the one that validates.
func (c *checker) webhookFault(path string) summary.Severity {
	if path == install.ValidatePath {
		return Warning
	}
	return c.brokenIf(func(d *policy.Decision) bool { return d.Mode == v1alpha1.ModeInPlace })
}
