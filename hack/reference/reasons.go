package main

import (
	"fmt"
	"io"
	"strings"

	"toporoute.io/toporoute/internal/reason"
)

const reasonsOpening = "# Reasons\n\nEach reason that the operator gives in a [condition](status.md), in `status.services` or in an Event. A Service's worst is first.\n\n" +
	"- An error or a warning fails `kubectl toporoute plan --fail-on=warning`, and info does not.\n" +
	"- An Event is a warning on the Service and on its namespaced policy. *Always* means that a new leader sends it again.\n" +
	"- † does not count against a policy that merely selects a Service that cannot be steered, unless the policy has no other.\n"

var (
	subjects   = map[reason.Subject]string{reason.Service: "a Service", reason.Policy: "a policy", reason.Drain: "a drain", reason.Zone: "a zone"}
	severities = map[reason.Severity]string{reason.Info: "info", reason.Warning: "warning", reason.Error: "error"}
	events     = map[reason.Event]string{reason.Always: "always", reason.WhenNew: "when new", reason.WhenNewInNamespace: "when new, but not under a cluster policy"}
)

func reasons(page io.Writer) error {
	if _, err := io.WriteString(page, reasonsOpening); err != nil {
		return err
	}
	var subject reason.Subject
	for _, row := range reason.All() {
		if row.Subject != subject {
			subject = row.Subject
			fmt.Fprintf(page, "\n## Of %s\n\n| Reason | Severity | Makes false | Event | What happens, and what to do |\n|---|---|---|---|---|\n", subjects[subject])
		}
		var falsified []string
		for bit, name := range []string{"`Accepted`", "`Ready`", "`Exact`", "`Effective`"} {
			if row.MakesFalse(1 << bit) {
				falsified = append(falsified, name)
			}
		}
		name := "`" + string(row.Reason) + "`"
		if row.Unsteerable {
			name += " †"
		}
		if row.Stalls {
			row.Meaning += " `Stalled` is true until then."
		}
		fmt.Fprintf(page, "| %s | %s | %s | %s | %s |\n", name, severities[row.Severity], strings.Join(falsified, ", "), events[row.Event], row.Meaning)
	}
	return nil
}
