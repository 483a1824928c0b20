package reason_test

import (
	"os"
	"regexp"
	"slices"
	"testing"

	. "github.com/onsi/gomega"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/reason"
)

func TestEveryReasonOfTheAPIHasOneRow(t *testing.T) {
	g := NewWithT(t)
	source, err := os.ReadFile("../../api/v1alpha1/conditions.go")
	g.Expect(err).NotTo(HaveOccurred())
	var declared, listed []string
	for _, match := range regexp.MustCompile(`Reason = "(\w+)"`).FindAllSubmatch(source, -1) {
		declared = append(declared, string(match[1]))
	}
	for _, row := range reason.All() {
		listed = append(listed, string(row.Reason))
		g.Expect(row).To(And(HaveField("Subject", Not(BeZero())), HaveField("Meaning", HaveSuffix("."))))
	}
	g.Expect(listed).To(ConsistOf(declared))
}

// Only a Service's worst note is asked whether it is ready.
func TestWhatMakesAServiceUnreadyRanksWorst(t *testing.T) {
	rows := reason.All()
	firstReady := slices.IndexFunc(rows, func(row reason.Row) bool { return !row.MakesFalse(reason.Ready) })
	for _, row := range rows[firstReady:] {
		if row.Subject == reason.Service && (row.MakesFalse(reason.Ready) || row.Stalls) {
			t.Errorf("%s comes after %s", row.Reason, rows[firstReady].Reason)
		}
	}
}

func TestNoReasonRanksLast(t *testing.T) {
	reasons := []v1alpha1.Reason{"", v1alpha1.ReasonSkipped, v1alpha1.ReasonWriteRefused}
	slices.SortFunc(reasons, reason.WorstFirst)
	NewWithT(t).Expect(reasons).To(Equal([]v1alpha1.Reason{v1alpha1.ReasonWriteRefused, v1alpha1.ReasonSkipped, ""}))
}

func TestAReasonOfThePluginsOwnIsAWarningAndNoMore(t *testing.T) {
	NewWithT(t).Expect(reason.Of("InPlaceCost")).To(Equal(reason.Row{Reason: "InPlaceCost", Severity: reason.Warning}))
}
