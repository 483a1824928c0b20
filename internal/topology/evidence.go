package topology

// WholeDemand is all of a Service's demand, in a Range.
const WholeDemand = 100_000

// RangeMarginPercent is how far over the limit the worst demand within the ranges may put an endpoint.
const RangeMarginPercent = 5

// Range is the least and the most of the demand that a zone may be sending.
type Range struct{ Least, Most int64 }

// Evidence is what has been measured of a Service's callers. The zero Evidence is none, and allows only safe routes.
type Evidence struct {
	// Measured means that the Demand beside it holds for each zone's sum, and ByNode that it holds for each node too.
	Measured, ByNode bool
	// Ranges is by the zone's name. A zone without one sends exactly its Demand.
	Ranges map[string]Range
	// Trial names a zone that is to have another route than its safe one, so that pods' load tells more. That is all that
	// the keys of its safe route match. If TrialIsShort, it is one endpoint fewer, but only while the safe route has them all.
	Trial        string
	TrialIsShort bool
}
