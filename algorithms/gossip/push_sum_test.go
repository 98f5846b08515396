package gossip

import (
	"testing"

	"github.com/rewire/rewire/internal/simtest"
)

func TestALeakOfMassIsAViolation(t *testing.T) {
	observer := averages{env: simtest.Env(t, 2), nodes: []mass{{1, 1}, {3, 1}}, start: mass{4, 2}, average: 2}
	if _, err := observer.Look(0); err != nil {
		t.Fatal(err)
	}
	observer.nodes[0].Sum -= 1e-6
	if _, err := observer.Look(1); err == nil {
		t.Error("the leak passed")
	}
}
