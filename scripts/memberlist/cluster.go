package memberlist

import (
	"fmt"
	"log"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/hashicorp/memberlist"
)

// cluster is real nodes on an in-memory network. It must live in a synctest bubble.
type cluster struct {
	network
	nodes      []*memberlist.Memberlist
	transports []*transport
	period     time.Duration

	suspicions int                    // failed probes
	verdicts   map[string][]time.Time // when each node was dropped, by anyone
}

func name(u int) string { return fmt.Sprintf("n%05d", u) }

// form starts n nodes at scattered instants, and waits until they agree and have gone quiet.
func form(n int, latency time.Duration, configure func() *memberlist.Config) (*cluster, error) {
	c := &cluster{network: network{latency: latency, ends: map[string]*transport{}}, verdicts: map[string][]time.Time{}}
	for u := range n {
		config, transport := configure(), c.attach(u)
		config.Name, config.Transport, config.Events, config.Logger = name(u), transport, c, log.New(c, "", 0)
		node, err := memberlist.Create(config)
		if err != nil {
			return c, err
		}
		c.nodes, c.transports, c.period = append(c.nodes, node), append(c.transports, transport), config.ProbeInterval
		if u > 0 {
			if _, err := node.Join([]string{c.transports[rand.IntN(u)].address.String()}); err != nil {
				return c, err
			}
		}
		time.Sleep(rand.N(max(c.period*16/time.Duration(n), c.period/10)))
	}
	for !c.agrees() || c.load(2*c.period).packets > 2.05/c.period.Seconds() {
		time.Sleep(5 * c.period)
	}
	return c, nil
}

func (c *cluster) agrees() bool {
	return !slices.ContainsFunc(c.nodes, func(node *memberlist.Memberlist) bool { return node.NumMembers() != len(c.nodes) })
}

// rates are per node and second.
type rates struct{ packets, bytes, suspicions float64 }

func (c *cluster) load(length time.Duration) (r rates) {
	c.locked(func() { c.packets, c.bytes, c.suspicions = 0, 0, 0 })
	time.Sleep(length)
	exposure := float64(len(c.nodes)) * length.Seconds()
	c.locked(func() {
		r = rates{float64(c.packets) / exposure, float64(c.bytes) / exposure, float64(c.suspicions) / exposure}
	})
	return r
}

// crash stops a random node silently, and returns the seconds to the first verdict and from it to the last.
func (c *cluster) crash() (first, rest float64) {
	victim, began := rand.IntN(len(c.nodes)), time.Now()
	c.locked(func() { c.transports[victim].cutOff, c.verdicts[name(victim)] = true, nil })
	_ = c.nodes[victim].Shutdown() // cannot fail on this transport
	watchers := slices.Delete(slices.Clone(c.nodes), victim, victim+1)
	holds := func(node *memberlist.Memberlist) bool {
		return slices.ContainsFunc(node.Members(), func(m *memberlist.Node) bool { return m.Name == name(victim) })
	}
	// As in the model, a false verdict that still stands counts from the crash.
	if slices.ContainsFunc(watchers, func(node *memberlist.Memberlist) bool { return !holds(node) }) {
		c.NotifyLeave(&memberlist.Node{Name: name(victim)})
	}
	for slices.ContainsFunc(watchers, holds) {
		time.Sleep(c.period)
	}
	c.locked(func() {
		times := c.verdicts[name(victim)]
		first, rest = times[0].Sub(began).Seconds(), times[len(times)-1].Sub(times[0]).Seconds()
	})
	return first, rest
}

// stop ends every node, and waits out the timers that outlive them.
func (c *cluster) stop() {
	for _, node := range c.nodes {
		_ = node.Shutdown() // cannot fail on this transport
	}
	time.Sleep(time.Hour)
}

// Write reads the nodes' log, the only place where a failed probe shows.
func (c *cluster) Write(line []byte) (int, error) {
	if strings.Contains(string(line), "has failed, no acks received") {
		c.locked(func() { c.suspicions++ })
	}
	return len(line), nil
}

func (c *cluster) NotifyLeave(node *memberlist.Node) {
	c.locked(func() { c.verdicts[node.Name] = append(c.verdicts[node.Name], time.Now()) })
}

func (c *cluster) NotifyJoin(*memberlist.Node)   {}
func (c *cluster) NotifyUpdate(*memberlist.Node) {}
