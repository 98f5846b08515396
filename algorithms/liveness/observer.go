// Package liveness observes failure detectors: it compares whom each node holds
// to be a member with who is really up.
package liveness

import "github.com/rewire/rewire/sim"

// Belief is what a watcher thinks of a subject.
type Belief uint8

// A subject that is dead, departed or unheard of is Absent.
const (
	Absent Belief = iota
	Alive
	Suspect
)

const never = -1

// Observer follows every change of belief, so that a round costs it no more than
// those changes. It starts from a converged cluster: the nodes that are up hold
// each other alive. A node that starts later believes nothing.
type Observer struct {
	env    *sim.Env
	belief func(watcher, subject int) Belief
	period int

	subjects   []subject
	live, gone int // nodes that are up; nodes that were, and are down
	// Pairs of a live watcher and another node that it holds to be a member,
	// by whether that node is really up.
	ofLive, ofDown tally
	crashes        []crash
	undetected     int // crashed nodes that are still down and still held
	latestCrashed  int
	detects        bool
	admits         bool

	delays                   map[int]int // rounds from a crash to one watcher's verdict, counted
	accusations              map[int]*accusations
	packets, bytes           int
	liveRounds, liveRoundsTo int
	lastCrash, lastFault     int
	completedAt, agreedAt    int
}

type tally struct{ held, suspected int }

type subject struct {
	held, suspected     int32 // by live watchers
	crash               int32 // index in crashes while it is down from one
	live, gone, founder bool
}

// crash holds the round of a crash, and those of each step in detecting it.
type crash struct{ at, firstProbe, firstSuspect, firstDead, allDead int }

type accusations struct{ suspicions, deaths, deathsSuffered int }

// New returns an observer. belief reads a watcher's table, and period is the
// protocol's, in rounds.
func New(env *sim.Env, period int, belief func(watcher, subject int) Belief) *Observer {
	live := env.Truth.Live()
	o := &Observer{
		env: env, belief: belief, period: period, subjects: make([]subject, env.N),
		live: live, ofLive: tally{held: live * (live - 1)},
		detects: env.Truth.Pending(sim.Crashed) > 0, admits: env.Truth.Pending(sim.Started) > 0,
		delays: map[int]int{}, accusations: map[int]*accusations{}, completedAt: never, agreedAt: never,
	}
	for u := range o.subjects {
		o.subjects[u].crash = never
		if env.Truth.State(u) != sim.Down {
			o.subjects[u] = subject{held: int32(live - 1), crash: never, live: true, founder: true}
		}
	}
	return o
}

// Founder reports whether a node was in the cluster as it began.
func (o *Observer) Founder(u int) bool { return o.subjects[u].founder }

// Changed records that a watcher's belief about another node changed.
func (o *Observer) Changed(round, subject int, from, to Belief) {
	if from == to {
		return
	}
	o.count(round, subject, to, +1)
	o.count(round, subject, from, -1)
	if c := o.crashOf(subject); c != nil && to == Suspect {
		earliest(&c.firstSuspect, round)
	} else if c != nil && to == Absent {
		earliest(&c.firstSuspect, round)
		earliest(&c.firstDead, round)
		o.delays[round-c.at]++
	}
}

func (o *Observer) count(round, u int, belief Belief, step int) {
	if belief == Absent {
		return
	}
	s, total := &o.subjects[u], o.tallyOf(u)
	s.held += int32(step)
	total.held += step
	if belief == Suspect {
		s.suspected += int32(step)
		total.suspected += step
	}
	if c := o.crashOf(u); c != nil {
		o.updateVerdict(round, s, c)
	}
}

func (o *Observer) updateVerdict(round int, s *subject, c *crash) {
	switch {
	case s.held == 0 && c.allDead == never:
		c.allDead = round
		o.undetected--
	case s.held > 0 && c.allDead != never:
		c.allDead = never
		o.undetected++
	}
}

// Suspects records that a watcher's own probe or detector, begun in round began, failed.
func (o *Observer) Suspects(round, began, watcher, subject int) {
	if o.subjects[subject].live {
		o.accusationsOf(watcher).suspicions++
	} else if c := o.crashOf(subject); c != nil {
		earliest(&c.firstProbe, max(began, c.at))
		earliest(&c.firstSuspect, round)
	}
}

// Declares records that a watcher's own timer made it declare a node dead.
func (o *Observer) Declares(watcher, subject int) {
	if o.subjects[subject].live {
		o.accusationsOf(watcher).deaths++
		o.accusationsOf(subject).deathsSuffered++
	}
}

// Sent records an unreliable packet.
func (o *Observer) Sent(bytes int) {
	o.packets++
	o.bytes += bytes
}

func (o *Observer) faulted(change sim.Change) {
	u, round := change.Node, change.Round
	switch change.Kind {
	case sim.Crashed, sim.Left:
		o.setLive(round, u, false)
		for v := range o.subjects {
			if v != u {
				o.count(round, v, o.belief(u, v), -1)
			}
		}
		if change.Kind == sim.Crashed {
			o.beginCrash(round, u)
		}
	case sim.Started:
		o.setLive(round, u, true)
		if c := o.crashOf(u); c != nil && c.allDead == never {
			o.undetected--
		}
		o.subjects[u].crash = never
	}
}

func (o *Observer) beginCrash(round, u int) {
	s, c := &o.subjects[u], crash{round, never, never, never, never}
	// A node may have been accused, falsely, before it crashed.
	if int(s.held) < o.live {
		c.firstSuspect, c.firstDead = round, round
	} else if s.suspected > 0 {
		c.firstSuspect = round
	}
	o.undetected++
	o.updateVerdict(round, s, &c)
	s.crash, o.crashes, o.lastCrash, o.latestCrashed = int32(len(o.crashes)), append(o.crashes, c), round, u
}

func (o *Observer) setLive(round, u int, live bool) {
	o.liveRounds, o.liveRoundsTo = o.liveRoundsBefore(round), round
	s := &o.subjects[u]
	from := o.tallyOf(u)
	s.live = live
	to := o.tallyOf(u)
	from.held, from.suspected = from.held-int(s.held), from.suspected-int(s.suspected)
	to.held, to.suspected = to.held+int(s.held), to.suspected+int(s.suspected)
	if s.gone {
		o.gone--
	}
	if s.gone = !live; live {
		o.live++
	} else {
		o.live, o.gone = o.live-1, o.gone+1
	}
}

func (o *Observer) liveRoundsBefore(round int) int {
	return o.liveRounds + o.live*(round-o.liveRoundsTo)
}

// missing counts the pairs in which a live node lacks another.
func (o *Observer) missing() int { return o.live*(o.live-1) - o.ofLive.held }

// Look implements [sim.Observer].
func (o *Observer) Look(rounds int) (sim.Reading, error) {
	truth := o.env.Truth
	if last := truth.LatestChange(); last > o.lastFault {
		o.lastFault, o.agreedAt = last, never
	}
	if o.missing()+o.ofDown.held > 0 {
		o.agreedAt = never
	} else if o.agreedAt == never && rounds > 0 {
		o.agreedAt = rounds - 1
	}
	if !o.detects {
		pairs := o.live*(o.live-1) + o.ofDown.held
		return sim.Reading{Progress: float64(o.ofLive.held) / float64(max(1, pairs))}, nil
	}
	complete := truth.Pending(sim.Crashed)+truth.Pending(sim.Started) == 0 && o.live > 0 &&
		o.undetected == 0 && (!o.admits || o.missing() == 0)
	if complete && o.completedAt == never {
		o.completedAt = rounds - 1
	}
	return sim.Reading{Progress: float64(o.declared()) / float64(max(1, o.live*o.gone)), Complete: complete}, nil
}

// declared counts the pairs of a live node and one that has gone, in which the first has dropped the second.
func (o *Observer) declared() int { return o.live*o.gone - o.ofDown.held }

func (o *Observer) tallyOf(u int) *tally {
	if o.subjects[u].live {
		return &o.ofLive
	}
	return &o.ofDown
}

func (o *Observer) crashOf(u int) *crash {
	if i := o.subjects[u].crash; i != never {
		return &o.crashes[i]
	}
	return nil
}

func (o *Observer) accusationsOf(u int) *accusations {
	if o.accusations[u] == nil {
		o.accusations[u] = &accusations{}
	}
	return o.accusations[u]
}

func earliest(first *int, round int) {
	if *first == never || round < *first {
		*first = round
	}
}
