package upgrade_test

import (
	"context"
	"fmt"
	"os"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/util/sets"
)

func describeInterfaces(r release) {
	It("keeps the manager's flags", func(ctx context.Context) { r.pin("manager-flags", managerFlagPins(ctx)) })
	It("keeps the plugin's commands and flags", func(ctx context.Context) {
		r.pin("plugin-commands", append(commandPins(ctx), connectionFlagPins(ctx)...))
	})
	It("keeps the CRD's fields and values", func() { r.pin("crd", crdPins()) })
	It("keeps the annotations, labels, conditions and reasons", func(ctx context.Context) { r.pin("names", namePins(ctx)) })
}

// pin fails if a line of one of the release's files is not among lines. Each line is one fact, so adding breaks none.
func (r release) pin(name string, lines []string) {
	GinkgoHelper()
	file := r.path("pins", name+".txt")
	if *record != "" {
		write(file, strings.Join(sets.List(sets.New(lines...)), "\n")+"\n")
	}
	text, err := os.ReadFile(file)
	Expect(err).NotTo(HaveOccurred())
	expectAll(lines, strings.Split(strings.TrimSpace(string(text)), "\n"))
}

// expectAll fails, and names them, if any of the released lines are missing.
func expectAll(current, released []string) {
	GinkgoHelper()
	Expect(released).NotTo(BeEmpty())
	if missing := sets.New(released...).Delete(current...); missing.Len() > 0 {
		Fail("The release has these, which are gone or changed:\n  " + strings.Join(sets.List(missing), "\n  "))
	}
}

// line joins words with single spaces.
func line(words ...any) string { return strings.Join(strings.Fields(fmt.Sprintln(words...)), " ") }
