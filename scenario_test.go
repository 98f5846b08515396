package rewire

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rewire/rewire/internal/scenario"
	"github.com/rewire/rewire/scenarios"
)

func load(text string, settings ...string) (*scenario.Plan, error) {
	return scenario.Load(scenario.Source{Path: "test.yaml", Text: []byte(text), Builtin: scenarios.Files}, settings, catalog(nil))
}

func TestBuiltInScenariosResolveToThemselves(t *testing.T) {
	for _, name := range scenarios.Names() {
		plan, err := load(string(scenarios.Text(name)))
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		again, err := load(strings.ReplaceAll(string(plan.Resolved), "inputs/", ""))
		if err != nil {
			t.Errorf("%s, resolved: %v", name, err)
			continue
		}
		for i, point := range plan.Points {
			if again.Points[i].ID != point.ID {
				t.Errorf("%s: point %d changed:\n%s", name, i, plan.Resolved)
			}
		}
	}
}

func TestSpellingsOfOneScenarioAreOneRun(t *testing.T) {
	var ids []string
	for _, text := range []string{
		"n: 1000\nalgorithm: swim\nnetwork: {loss: 0.1, latency: 2ms}\nduration: 90s",
		"\ufeffn: 1e3\r\nalgorithm: {name: swim, preset: lan}\r\nnetwork: {loss: 10%, latency: {mean: 2 ms}}\r\nduration: 1m30s\r\n",
		"---\nn: '1_000'\nalgorithm: {name: swim, buddy_system: Yes}\nnetwork: {<<: {loss: 100/n}, latency: 2ms}\nduration: 90*probe_interval\n---\n",
		"algorithm: swim\nduration: 90s\nsweep: {n: [1000], network.loss: [0.1], network.latency: [2ms]}",
	} {
		plan, err := load(text)
		if err != nil {
			t.Fatal(err)
		}
		if ids = append(ids, plan.Points[0].ID); plan.Points[0].ID != ids[0] {
			t.Errorf("another run: %s\n%v", text, plan.Settings)
		}
	}
}

func TestASeedDependsOnlyOnScenarioSeedNAndTrial(t *testing.T) {
	plan, err := load("trials: 2\nsweep: {algorithm: [flood, gossip], n: [8, 9]}")
	if err != nil {
		t.Fatal(err)
	}
	seed := func(point, trial int) uint64 { return plan.Config(point, trial).Seed }
	if seed(0, 1) != seed(2, 1) || seed(0, 0) == seed(0, 1) || seed(0, 0) == seed(1, 0) {
		t.Errorf("seeds %d %d %d %d", seed(0, 0), seed(0, 1), seed(1, 0), seed(2, 1))
	}
}

func TestOversizedScenariosAreRefused(t *testing.T) {
	bomb, sweep := "a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n", "algorithm: flood\nsweep:\n"
	for i := 1; i < 12; i++ {
		bomb += fmt.Sprintf("a%d: &a%d [%s]\n", i, i, strings.Repeat(fmt.Sprintf("*a%d, ", i-1), 10))
		sweep += fmt.Sprintf("  key%d: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]\n", i)
	}
	for _, text := range []string{
		bomb, sweep, "a: &a [*a]", "a: " + strings.Repeat("[", 99) + strings.Repeat("]", 99),
		"algorithm: flood\ntrials: 1e7\nsweep: {n: [2, 3]}", "n: 1e6\nalgorithm: flood",
	} {
		if _, err := load(text); err == nil || !strings.Contains(err.Error(), "limit of") {
			t.Errorf("%.40q: %v", text, err)
		}
	}
}

func FuzzScenario(f *testing.F) {
	for _, name := range scenarios.Names() {
		f.Add(string(scenarios.Text(name)), "n=8")
	}
	f.Fuzz(func(t *testing.T, text, setting string) {
		if strings.Contains(text+setting, "file") {
			t.Skip("would read files")
		}
		plan, err := load(text, "n=8", setting)
		if err == nil && plan.Runs() == 0 || err != nil && err.Error() == "" {
			t.Errorf("neither a plan nor a reason")
		}
	})
}
