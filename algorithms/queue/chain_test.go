package queue

import (
	"strings"
	"testing"

	"github.com/rewire/rewire/adversary"
	"github.com/rewire/rewire/sim"
)

func TestTheObserverCatchesEachBrokenQueue(t *testing.T) {
	// Requests 1, 2 and 3 are those of nodes 1, 2 and 3. The chain 0 -> 1 has been verified.
	for want, damage := range map[string]func(l []links){
		"":                                  func(l []links) { l[1].link(2); l[2].join(2, 1) },
		"no node is the tail":               func(l []links) { l[1].link(2) },
		"two tails":                         func(l []links) { l[2].join(2, 1) },
		"3 tails":                           func(l []links) { l[2].join(2, 1); l[3].join(3, 1) },
		"a request that nobody made":        func(l []links) { l[1].link(9); l[2].tail = true },
		"is enqueued twice":                 func(l []links) { l[1].link(1); l[1].tail = true },
		"its owner does not know":           func(l []links) { l[1].link(2); l[2].join(2, 0) },
		"ends at node 1, but the tail is":   func(l []links) { l[1].tail = false; l[2].join(2, 1) },
		"node 0 changed a link":             func(l []links) { l[0].entries[0].successor = 2 },
		"an entry that is not on the chain": func(l []links) { l[3].join(3, 1); l[3].tail = false },
	} {
		var got error
		probe := sim.NewPlugin("", "", struct{}{}, func(env *sim.Env, _ struct{}) (*sim.Protocol, error) {
			work, _ := newWorkload(env, Workload{Requests: Requests{Pattern: "concurrent", K: 3}})
			work.issue(0, func(int, request) {})
			l := []links{initialLinks(true), {}, {}, {}}
			c := newChain(env, work, func(u int) *links { return &l[u] })
			l[0].link(1)
			l[1].join(1, 0)
			if err := c.audit(0); err != nil {
				t.Fatal(err)
			}
			damage(l)
			got = c.audit(1)
			return One.Build(env)
		})
		if _, err := sim.New(sim.Config{N: 4, Algorithm: probe, Adversary: adversary.Static}); err != nil {
			t.Fatal(err)
		}
		if (got == nil) != (want == "") || got != nil && !strings.Contains(got.Error(), want) {
			t.Errorf("got %v, want %q", got, want)
		}
	}
}
