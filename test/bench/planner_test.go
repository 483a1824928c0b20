package bench

import (
	"fmt"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"toporoute.io/toporoute/test/cluster"
)

var (
	plannerLine = regexp.MustCompile(`(?m)^Benchmark(\S+?)(?:-\d+)?\s.*AddHints-ns/op.*$`)
	ourTime     = regexp.MustCompile(`([\d.]+) ns/op`)
	peerTime    = regexp.MustCompile(`([\d.]+) AddHints-ns/op`)
)

// measurePlanner runs every benchmark of package plan that has AddHints for its peer. They have two sizes: full and -short.
func measurePlanner(b *testing.B) {
	b.Helper()
	size, args := 5000, []string{"test", "-vet=off", "-run=^$", "-bench=^BenchmarkPlan", "toporoute.io/toporoute/internal/plan"}
	if *scale < 1 {
		size, args = 200, append(args, "-short", "-benchtime=1x")
	} else {
		args = append(args, "-count=5", "-benchtime=1s")
	}
	out, err := cluster.Output(exec.CommandContext(b.Context(), "go", args...))
	if err != nil {
		b.Fatal(err, out)
	}
	var names []string
	ours, peer := map[string][]float64{}, map[string][]float64{}
	for _, match := range plannerLine.FindAllStringSubmatch(out, -1) {
		line, name := match[0], match[1]
		if ours[name] == nil {
			names = append(names, name)
		}
		ours[name], peer[name] = append(ours[name], readTime(b, ourTime, line)), append(peer[name], readTime(b, peerTime, line))
	}
	if len(names) == 0 {
		b.Fatal("no planner benchmark ran:\n", out)
	}
	for _, name := range names {
		report(figure{
			fmt.Sprintf("%s, %d nodes, %[2]d endpoints", name, size), "ms", median(ours[name]...), median(peer[name]...),
			"topologycache.AddHints", plannerTarget(name),
		})
	}
}

func plannerTarget(name string) target {
	switch {
	case strings.Contains(strings.ToLower(name), "spill"):
		return times(20)
	case name == "Plan/zone":
		return times(1)
	default:
		return times(5)
	}
}

// readTime returns milliseconds.
func readTime(b *testing.B, field *regexp.Regexp, line string) float64 {
	b.Helper()
	match := field.FindStringSubmatch(line)
	if match == nil {
		b.Fatalf("no %s in %q", field, line)
	}
	nanoseconds, err := strconv.ParseFloat(match[1], 64)
	if err != nil {
		b.Fatal(err)
	}
	return nanoseconds / 1e6
}
