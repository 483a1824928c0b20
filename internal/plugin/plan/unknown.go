package plan

import (
	"encoding/json"
	"slices"

	"toporoute.io/toporoute/internal/assess"
	"toporoute.io/toporoute/internal/plugin/view"
	"toporoute.io/toporoute/internal/plugin/words"
	"toporoute.io/toporoute/internal/policy"
)

// markUnknown takes out the figures that rest on slices which were not read.
func (r *Report) markUnknown(cluster *view.Cluster, o Options) {
	var names []string
	var first error
	for i := range r.Services {
		s := &r.Services[i]
		key := s.key()
		cause := cluster.Input.Gaps.Endpoints[key]
		if cause == nil {
			continue
		}
		if names = append(names, key.String()); first == nil {
			first = cause
		}
		// A plan makes its own hints, so it needs only the endpoints.
		planned := len(cluster.Slices(key)) > 0 && !s.decision.InDoubt
		s.Now, s.After = slices.Clone(s.Now), slices.Clone(s.After)
		for i := range s.Now {
			s.Now[i].Outcome = assess.Outcome{Unknown: true}
		}
		for i := range s.After {
			if !planned || i == 0 && policy.HasAutoTopology(cluster.Service(key)) {
				s.After[i].Outcome = assess.Outcome{Unknown: true}
			}
		}
		if s.CallsAfter().Unknown {
			s.Sweep, s.OnceMeasured = nil, nil
		}
	}
	if o.Rank && first != nil { // A ranking does not show each Service's notes.
		r.Notes.Addf(view.ReasonEndpointsUnread, "where calls go now is not known for %s. For the first, %v", words.Some(names, 3), first)
	}
}

// MarshalJSON leaves out figures that are not known, which would read as zeros.
func (c Calls) MarshalJSON() ([]byte, error) {
	if c.Unknown {
		return json.Marshal(struct {
			To      string `json:"to"`
			Unknown bool   `json:"unknown"`
		}{c.To, true})
	}
	type fields Calls
	return json.Marshal(fields(c))
}
