// Command spillover measures the spillover planner on seeded clusters, and prints the tables of docs/figures.md#spillover.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"toporoute.io/toporoute/test/survey"
)

// minClusters leaves the slowest tables, which take a fraction of the sample, with at least one.
const minClusters = 50

func main() {
	clusters := flag.Int("clusters", 1000, "how many clusters to draw for each set")
	days := flag.Float64("days", 7, "how long to simulate the call graph for")
	plots := flag.String("plots", "", "write spillover.svg and measured.svg to this directory")
	flag.Parse()
	if err := run(os.Stdout, *clusters, *days, *plots); err != nil {
		fmt.Fprintln(os.Stderr, "spillover:", err)
		os.Exit(1)
	}
}

func run(out io.Writer, clusters int, days float64, plots string) error {
	if clusters < minClusters {
		return fmt.Errorf("-clusters is %d, but must be at least %d", clusters, minClusters)
	}
	racks, err := rackTable(clusters)
	if err != nil {
		return err
	}
	swept := sweep(clusters)
	for _, t := range []table{
		callersTable(survey.Called, `[zone, "*"]`, "zone", clusters/5), callersTable(survey.Racks, `[rack, zone, "*"]`, "rack", clusters/5),
		defaultTable(clusters/5, int(days*float64(survey.Day))), smallTable(clusters / 5), loopTable(clusters / 5),
		rolloutTable(clusters / minClusters),
		zoneTable(clusters), racks, swept.table(), stabilityTable(clusters / minClusters),
	} {
		_, printErr := io.WriteString(out, t.String())
		err = errors.Join(err, printErr)
	}
	if plots == "" {
		return err
	}
	return errors.Join(err, os.WriteFile(filepath.Join(plots, "spillover.svg"), []byte(swept.plot()), 0o644),
		os.WriteFile(filepath.Join(plots, "measured.svg"), []byte(timeline()), 0o644))
}

// table is a Markdown table whose first row is its heading.
type table struct {
	title string
	rows  [][]string
}

func (t *table) add(cells ...string) { t.rows = append(t.rows, cells) }

func (t table) String() string {
	lines := []string{t.title, ""}
	for i, cells := range t.rows {
		lines = append(lines, "| "+strings.Join(cells, " | ")+" |")
		if i == 0 {
			lines = append(lines, strings.Repeat("|---", len(cells))+"|")
		}
	}
	return strings.Join(lines, "\n") + "\n\n"
}

func percent(ratio float64) string { return fmt.Sprintf("%.1f%%", 100*ratio) }

func wholePercent(ratio float64) string { return fmt.Sprintf("%.0f%%", 100*ratio) }
