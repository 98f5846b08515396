package rewire

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/rewire/rewire/adversary/trace"
	"github.com/rewire/rewire/internal/number"
	"github.com/rewire/rewire/internal/simtest"
	"github.com/rewire/rewire/sim"
)

// realFile finds a public data set, which the project does not hold; docs/traces.md says where each is from.
func realFile(t *testing.T, name string) string {
	dir := os.Getenv("REWIRE_DATA")
	if dir == "" {
		t.Skip("REWIRE_DATA does not name a folder of real data")
	}
	path, _ := filepath.Abs(filepath.Join(dir, name))
	return path
}

func inspect(t *testing.T, name, bin string) trace.Facts {
	file, err := os.Open(realFile(t, name))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	length, _ := number.Time(bin)
	recording, err := trace.Read(file, trace.Options{Bin: length})
	if err != nil {
		t.Fatal(err)
	}
	return trace.Inspect(recording)
}

func TestRealFiles(t *testing.T) {
	for name, want := range map[string][3]int{
		"hospital_lyon_contacts.dat.gz": {75, 32424, 1139}, "ht2009_20sec.gexf.gz": {113, 9804, 2163},
		"out.opsahl-ucsocial": {1899, 59835, 13838}, "Geant2012.graphml": {40, 61, 61},
	} {
		if f := inspect(t, name, "0s"); [3]int{f.Nodes, f.Rows, f.Pairs} != want || name == "out.opsahl-ucsocial" && f.Components != 4 {
			t.Errorf("%s: %+v", name, f)
		}
	}
}

func floodFromEveryNode(t *testing.T, adversary string) (results map[string]sim.Result) {
	plan, err := load("algorithm: {name: flood, source: all}\nadversary: " + adversary)
	if err != nil {
		t.Fatal(err)
	}
	results = map[string]sim.Result{}
	for i, point := range plan.Points {
		results[plan.Value(point, "algorithm.source").Cell] = simtest.Run(t, plan.Config(i, 0))
	}
	return results
}

func TestRealHospitalFloods(t *testing.T) {
	const name = "hospital_lyon_contacts.dat.gz"
	for bin, want := range map[string][5]int{"20s": {17376, 7923, 16523, 40, 44}, "300s": {1159, 334, 1101, 40, 44}, "1h": {97, 11, 91, 37, 43}} {
		facts, results := inspect(t, name, bin), floodFromEveryNode(t, fmt.Sprintf("{name: trace, file: %q, bin: %s}", realFile(t, name), bin))
		got := [5]int{facts.Rounds, facts.EmptyRounds, slices.Max(results["1157"].NodeValues["informed_at"]), 0, 75}
		for _, result := range results {
			if got[4] = min(got[4], int(result.Metrics["informed"])); result.Status == sim.OK {
				got[3]++
			}
		}
		if got != want || facts.ConnectedRounds > 0 {
			t.Errorf("bin %s: got %v, want %v", bin, got, want)
		}
	}
}

func TestRealTopologyAndLatencies(t *testing.T) {
	diameter := 0
	for _, result := range floodFromEveryNode(t, fmt.Sprintf("{name: static, file: %q}", realFile(t, "Geant2012.graphml"))) {
		diameter = max(diameter, result.CompletedAt)
	}
	plan, err := load(fmt.Sprintf("n: 99\nalgorithm: swim\nduration: 1s\nnetwork: {latency: {file: %q, unit: s}}", realFile(t, "SeattleData_1")))
	if err != nil {
		t.Fatal(err)
	}
	times := slices.Sorted(slices.Values(slices.Concat(plan.Configs[0].Network.Latency.RoundTrips...)))
	if median := times[len(times)/2].Seconds(); diameter != 8 || len(times) != 99*99 || median != 0.21 {
		t.Errorf("diameter %d; %d times with median %v", diameter, len(times), median)
	}
}
