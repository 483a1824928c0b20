package doctor

import "toporoute.io/toporoute/internal/plugin/fleet"

// Check names what was looked at.
type Check string

// The checks, in the order that they are shown.
const (
	CheckCRD           Check = "CRD"
	CheckObjects       Check = "Objects"
	CheckManager       Check = "Manager"
	CheckReplicas      Check = "Replicas"
	CheckWebhooks      Check = "Webhooks"
	CheckCertificates  Check = "Certificates"
	CheckNodeHints     Check = "NodeHints"
	CheckKubeProxy     Check = "KubeProxy"
	CheckOtherProxies  Check = "OtherProxies"
	CheckMeshes        Check = "Meshes"
	CheckIngresses     Check = "Ingresses"
	CheckNetworkPolicy Check = "NetworkPolicy"
	CheckNodeLabels    Check = "NodeLabels"
	CheckServices      Check = "Services"
	CheckDrains        Check = "Drains"
	CheckPodDomains    Check = "PodDomains"
	CheckInPlaceCost   Check = "InPlaceCost"
	CheckDemand        Check = "Demand"
)

// Status is how bad a finding is.
type Status string

const (
	// OK is nothing wrong.
	OK Status = "ok"
	// Warning is routing that works, but less well than asked.
	Warning Status = "warning"
	// Broken is routing that does not do what was asked.
	Broken Status = "broken"
	// Unknown is a check that could not be made.
	Unknown Status = "unknown"
)

// Confidence is how sure a finding is.
type Confidence string

const (
	// Certain was seen directly.
	Certain Confidence = "certain"
	// Likely was inferred, such as from a name, an image tag or silence.
	Likely Confidence = "likely"
)

// Finding is the result of one check, or one of its results.
type Finding struct {
	Check      Check      `json:"check"`
	Status     Status     `json:"status"`
	Confidence Confidence `json:"confidence,omitempty"`
	Message    string     `json:"message"`
	// Fix says what to do. Only an OK finding lacks one.
	Fix string `json:"fix,omitempty"`
}

// Report is all the findings.
type Report struct {
	Findings []Finding `json:"findings"`
	// InPlaceCost has the figures of that check, if it has a finding.
	InPlaceCost *fleet.Cost `json:"inPlaceCost,omitempty"`
}

// Count counts the findings with a status.
func (r *Report) Count(status Status) int {
	count := 0
	for _, f := range r.Findings {
		if f.Status == status {
			count++
		}
	}
	return count
}
