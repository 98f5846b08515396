package sim

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/bits-and-blooms/bitset"
)

// maxChanges bounds the schedule that a list of faults expands to.
const maxChanges = 20_000_000

// Fault is something that goes wrong, on top of the adversary's graph.
type Fault struct {
	Kind     string   `yaml:"kind" help:"what happens" choices:"crash restart join leave pause slow partition cut loss heal" default:"required"`
	Nodes    []Node   `yaml:"nodes" help:"the nodes that it strikes" when:"kind=crash restart join leave pause slow partition cut loss"`
	Count    *int     `yaml:"count" help:"or so many nodes, drawn at random" min:"0" when:"kind=crash restart join leave pause slow partition cut loss"`
	Fraction *float64 `yaml:"fraction" help:"or this share of n, rounded down" min:"0" max:"1" when:"kind=crash restart join leave pause slow partition cut loss"`

	At    Duration `yaml:"at" help:"when it begins"`
	For   Duration `yaml:"for" help:"how long it lasts; for restart the time down, for leave the time to say goodbye" when:"kind=restart leave pause slow partition cut loss" default:"to the end; restart 0; leave 5s"`
	Over  Duration `yaml:"over" help:"spread the nodes' starts at random over this long" when:"kind=crash restart join leave pause"`
	Every Duration `yaml:"every" help:"repeat at this period; crash, restart and leave draw new nodes each time" when:"kind=crash restart leave pause slow partition cut loss" default:"once"`
	Until Duration `yaml:"until" help:"no repeat begins from then on" when:"kind=crash restart leave pause slow partition cut loss" default:"duration or limit"`

	Delay     Duration `yaml:"delay" help:"added to each message in or out" when:"kind=slow" default:"held until the fault ends"`
	Rate      float64  `yaml:"rate" help:"chance that a message is lost" min:"0" max:"1" when:"kind=loss" default:"required"`
	Peers     []Node   `yaml:"peers" help:"the other ends of the links that it strikes" when:"kind=cut loss" default:"all"`
	Except    []Node   `yaml:"except" help:"other ends that it spares" when:"kind=cut loss"`
	Direction string   `yaml:"direction" help:"messages that it strikes, as the nodes see them: in, out or both" when:"kind=cut loss" default:"both"`
}

// ChangeKind is one kind of step in the schedule of faults.
type ChangeKind uint8

// The steps, in the order in which they apply within a round.
const (
	Crashed ChangeKind = iota // the node stops and loses its state
	Leaving                   // the node is told to say goodbye
	Left                      // and stops
	Started                   // the node joins or restarts, with fresh state
	Resumed
	Suspended
	unblocked
	healed
	blocked
)

func (k ChangeKind) String() string {
	return [...]string{"crashes", "starts to leave", "has left", "starts", "resumes", "pauses", "", "", ""}[k]
}

// Change is one step in the schedule of faults.
type Change struct {
	Round int
	Kind  ChangeKind
	Node  int

	rule *linkRule
}

// scheduler expands faults into changes.
type scheduler struct {
	env     *Env
	truth   *Truth
	rand    Rand
	horizon int
	retired *bitset.BitSet // nodes that a random draw must pass over
}

const defaultGoodbye = 5 * time.Second

func schedule(env *Env, faults []Fault, r Rand, horizon int) (*Truth, error) {
	truth := &Truth{n: env.N, sim: env.sim, latest: -1}
	if len(faults) == 0 {
		return truth, nil
	}
	truth.states = make([]NodeState, env.N)
	s := scheduler{env: env, truth: truth, horizon: horizon, retired: bitset.New(uint(env.N))}
	for _, fault := range faults {
		if fault.Kind == "crash" || fault.Kind == "leave" {
			s.retired.InPlaceUnion(nodeSet(env.N, fault.Nodes))
		}
	}
	for i, fault := range faults {
		s.rand = r.Fork(i)
		if err := s.add(fault); err != nil {
			return nil, under("faults."+strconv.Itoa(i), err)
		}
	}
	slices.SortStableFunc(truth.schedule, func(a, b Change) int {
		return cmp.Or(cmp.Compare(a.Round, b.Round), cmp.Compare(a.Kind, b.Kind))
	})
	for _, change := range truth.schedule {
		truth.pending[change.Kind]++
	}
	return truth, nil
}

func (s *scheduler) add(f Fault) error {
	at, every, length := s.env.Rounds(f.At), s.env.Rounds(f.Every), s.env.Rounds(f.For)
	until := cmp.Or(s.env.Rounds(f.Until), s.horizon)
	if err := f.check(every, length, until); err != nil {
		return err
	}
	if at >= s.horizon {
		s.env.Warn("the %s at %v comes after the end of the run", f.Kind, f.At)
	}
	var nodes []Node
	var rule *linkRule
	for start := at; start == at || start < until; start += every {
		if start == at || f.Kind == "crash" || f.Kind == "restart" || f.Kind == "leave" {
			var err error
			if nodes, err = s.choose(f); err != nil {
				return err
			}
		}
		switch f.Kind {
		case "heal":
			s.push(Change{Round: start, Kind: healed})
		case "slow", "partition", "cut", "loss":
			if rule == nil {
				rule = newLinkRule(s.env, f, nodes)
				s.truth.afflicted.InPlaceUnion(nodeSet(s.env.N, nodes))
			}
			s.push(Change{Round: start, Kind: blocked, rule: rule})
			if length > 0 {
				s.push(Change{Round: start + length, Kind: unblocked, rule: rule})
			}
		default:
			for _, u := range nodes {
				s.strike(f.Kind, int(u), start+s.rand.IntN(s.env.Rounds(f.Over)), length)
			}
		}
		if len(s.truth.schedule) > maxChanges {
			return Invalid("every", "the faults expand to more than %d steps", maxChanges)
		}
		if every == 0 {
			break
		}
	}
	return nil
}

func (f Fault) check(every, length, until int) error {
	lasting := !slices.Contains([]string{"crash", "restart", "leave"}, f.Kind)
	ways := 0
	for _, given := range []bool{f.Nodes != nil, f.Count != nil, f.Fraction != nil} {
		if given {
			ways++
		}
	}
	switch {
	case ways > 1 || ways == 0 && f.Kind != "heal" && f.Kind != "loss":
		return Invalid("kind", "a %s needs exactly one of nodes, count and fraction", f.Kind)
	case every > 0 && until == Forever:
		return Invalid("every", "a repeating fault needs an end: until, or the scenario's duration or limit")
	case every > 0 && lasting && (length == 0 || length > every):
		return Invalid("for", "a repeating %s needs a length (for) of at most its period (every)", f.Kind)
	case every == 0 && !f.Until.IsZero():
		return Invalid("until", "ends a repeating fault; give the length of a single one with for")
	case f.Kind == "slow" && length == 0 && f.Delay.IsZero():
		return Invalid("kind", "a slow node needs a delay, or a length (for) to hold its messages")
	case f.Kind == "loss" && f.Rate == 0:
		return Invalid("rate", "a loss needs a rate above 0")
	case !slices.Contains([]string{"", "in", "out", "both"}, f.Direction):
		return Invalid("direction", "must be one of in, out, both")
	}
	return nil
}

func (s *scheduler) push(change Change) { s.truth.schedule = append(s.truth.schedule, change) }

func (s *scheduler) strike(kind string, u, start, length int) {
	at := func(round int, kind ChangeKind) { s.push(Change{Round: round, Kind: kind, Node: u}) }
	switch kind {
	case "crash":
		at(start, Crashed)
	case "restart":
		at(start, Crashed)
		at(start+length, Started)
	case "join":
		s.truth.set(u, Down)
		at(start, Started)
	case "leave":
		at(start, Leaving)
		at(start+cmp.Or(length, s.env.Rounds(Time(defaultGoodbye))), Left)
	case "pause":
		s.truth.afflicted.Set(uint(u))
		at(start, Suspended)
		if length > 0 {
			at(start+length, Resumed)
		}
	}
}

// choose returns the nodes that a fault strikes. Random draws pass over nodes
// that another fault removes for good, so that a count of crashes is exact.
func (s *scheduler) choose(f Fault) ([]Node, error) {
	count, key := 0, "count"
	switch {
	case f.Count != nil:
		count = *f.Count
	case f.Fraction != nil:
		count, key = int(math.Floor(*f.Fraction*float64(s.env.N)+1e-9)), "fraction"
		if count == 0 && *f.Fraction > 0 {
			return nil, Invalid(key, "%v of %d nodes is less than one node", *f.Fraction, s.env.N)
		}
	default:
		return f.Nodes, nil
	}
	removes := f.Kind == "crash" || f.Kind == "leave"
	taken := s.retired
	if !removes {
		taken = bitset.New(uint(s.env.N))
		if f.Kind != "partition" && f.Kind != "join" {
			s.retired.Copy(taken)
		}
	}
	if f.Kind == "join" && count < s.env.N {
		taken.Set(0) // the first node founds the cluster
	}
	if free := s.env.N - int(taken.Count()); count > free {
		return nil, Invalid(key, "%d nodes are wanted, but only %d are left to draw from", count, free)
	}
	nodes := make([]Node, 0, count)
	for len(nodes) < count {
		if u := uint(s.rand.IntN(s.env.N)); !taken.Test(u) {
			taken.Set(u)
			nodes = append(nodes, Node(u))
		}
	}
	return nodes, nil
}

func nodeSet(n int, nodes []Node) *bitset.BitSet {
	set := bitset.New(uint(n))
	for _, u := range nodes {
		set.Set(uint(u))
	}
	return set
}
