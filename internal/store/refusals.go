package store

import (
	"errors"
	"net/http"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// expectedRefusals hands client-go a 403 as an error, so that rest_client_requests_total does not count it under that code.
// The alert on that count means that caches are frozen. It must not fire for a permission that an administrator chose to drop.
type expectedRefusals struct{ next http.RoundTripper }

func (e expectedRefusals) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := e.next.RoundTrip(request)
	if err != nil || response.StatusCode != http.StatusForbidden {
		return response, err
	}
	refusal := &apierrors.StatusError{ErrStatus: metav1.Status{Code: http.StatusForbidden, Reason: metav1.StatusReasonForbidden, Message: response.Status}}
	return nil, errors.Join(refusal, response.Body.Close())
}
