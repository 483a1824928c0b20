package manager

import (
	"context"
	"crypto/sha256"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/go-logr/logr"
	authenticationv1 "k8s.io/api/authentication/v1"
	authorizationv1 "k8s.io/api/authorization/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/cache"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"
)

const (
	reviewTimeout = 10 * time.Second
	// allowedFor is how long a token that was let in is not reviewed again.
	allowedFor = time.Minute
)

// metricsGuard lets in the bearer tokens that RBAC allows to get /metrics. controller-runtime's own filter
// answers an invalid token with 500, and links much of an API server into the program.
type metricsGuard struct {
	api kubernetes.Interface
	// allowed is keyed by a token's hash. It holds no refusal, so a stranger cannot make it grow.
	allowed *cache.Expiring
}

func guardMetrics(config *rest.Config, httpClient *http.Client) (metricsserver.Filter, error) {
	api, err := kubernetes.NewForConfigAndClient(config, httpClient)
	if err != nil {
		return nil, err
	}
	return (&metricsGuard{api: api, allowed: cache.NewExpiring()}).filter, nil
}

func (g *metricsGuard) filter(log logr.Logger, next http.Handler) (http.Handler, error) {
	return http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		status, err := g.authorize(request)
		if err != nil {
			log.Error(err, "Cannot check who asks for metrics")
		}
		if status != http.StatusOK {
			http.Error(w, http.StatusText(status), status)
			return
		}
		next.ServeHTTP(w, request)
	}), nil
}

// authorize returns the HTTP status that a request deserves.
func (g *metricsGuard) authorize(request *http.Request) (int, error) {
	words := strings.Fields(request.Header.Get("Authorization"))
	if len(words) != 2 || !strings.EqualFold(words[0], "Bearer") {
		return http.StatusUnauthorized, nil
	}
	hash := sha256.Sum256([]byte(words[1]))
	if _, known := g.allowed.Get(hash); known {
		return http.StatusOK, nil
	}
	status, err := g.review(request.Context(), words[1])
	if status == http.StatusOK {
		g.allowed.Set(hash, struct{}{}, allowedFor)
	}
	return status, err
}

func (g *metricsGuard) review(ctx context.Context, token string) (int, error) {
	ctx, cancel := context.WithTimeout(ctx, reviewTimeout)
	defer cancel()
	identity, err := g.api.AuthenticationV1().TokenReviews().Create(ctx,
		&authenticationv1.TokenReview{Spec: authenticationv1.TokenReviewSpec{Token: token}}, metav1.CreateOptions{})
	if err != nil {
		return http.StatusInternalServerError, fmt.Errorf("reviewing a token: %w", err)
	}
	if !identity.Status.Authenticated {
		return http.StatusUnauthorized, nil
	}
	access, err := g.api.AuthorizationV1().SubjectAccessReviews().Create(ctx, mayGetMetrics(identity.Status.User), metav1.CreateOptions{})
	if err != nil {
		return http.StatusInternalServerError, fmt.Errorf("reviewing the access of %s: %w", identity.Status.User.Username, err)
	}
	if !access.Status.Allowed {
		return http.StatusForbidden, nil
	}
	return http.StatusOK, nil
}

func mayGetMetrics(user authenticationv1.UserInfo) *authorizationv1.SubjectAccessReview {
	extra := make(map[string]authorizationv1.ExtraValue, len(user.Extra))
	for key, values := range user.Extra {
		extra[key] = authorizationv1.ExtraValue(values)
	}
	return &authorizationv1.SubjectAccessReview{Spec: authorizationv1.SubjectAccessReviewSpec{
		User: user.Username, UID: user.UID, Groups: user.Groups, Extra: extra,
		NonResourceAttributes: &authorizationv1.NonResourceAttributes{Verb: "get", Path: "/metrics"},
	}}
}
