// Package measure turns a source's readings into a Service's TrafficProfile. It does no I/O, and is told the time.
//
// A [Tracker] follows one Service, one [Round] in each interval:
//
//  1. It takes the first source that has data (tracker.go).
//  2. Rates seen at the callers are smoothed into shares (callers.go). Load on pods is screened (pods.go), and worked
//     back to demand by zone through the stored routes (routes.go, sample.go), by a Kalman filter (filter.go) for each
//     account of the load that fits (accounts.go, inference.go). Either way each zone's part comes with a range.
//  3. The profile gets callers once the samples have agreed for a while, and loses them at the first doubt (caution.go).
//     With none, routes are safe ones. Where those tell too little, one zone at a time tries another (trial.go).
//  4. It is rewritten only when the estimate differs enough to matter (profile.go).
//
// Only the leader runs this, and the planner reads nothing but the profile, so floating point here cannot make replicas disagree.
package measure
