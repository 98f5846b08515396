package replay

import (
	_ "embed"
	"html/template"
	"io"
	"slices"

	"github.com/rewire/rewire/sim"
)

// MaxPageNodes is the most nodes that a page shows.
const MaxPageNodes = 500

// maxPageItems bounds a page's edges, messages and states, and so its size, to some tens of megabytes.
const maxPageItems = 1_500_000

// recording is what page.js plays. Its shape is declared there too.
type recording struct {
	Title        string   `json:"title"`
	Outcome      string   `json:"outcome"`
	Labels       []string `json:"labels"`
	Interval     int      `json:"interval"` // 0 for no promise
	Complete     bool     `json:"complete"`
	RoundSeconds float64  `json:"roundSeconds"`
	Texts        []string `json:"texts"`
	Frames       []frame  `json:"frames"`
}

// frame is what changes in one round. The first is the state before any.
type frame struct {
	Round    int        `json:"round"`
	Added    [][2]int32 `json:"added,omitempty"`
	Removed  [][2]int32 `json:"removed,omitempty"`
	Sent     [][3]int   `json:"sent,omitempty"`     // from, to or -1, text
	Received [][3]int   `json:"received,omitempty"` // from, to, text
	Nodes    [][]int    `json:"nodes,omitempty"`    // node, state's text, detail's text, then its arrows
}

type page struct {
	recording
	out        io.Writer
	simulation *sim.Simulation
	states     *states
	textIndex  map[string]int
	edges      []sim.Edge
	next       frame
	items      int
}

// NewPage returns a writer of one HTML file that steps and plays through a run.
func NewPage(w io.Writer, simulation *sim.Simulation, config sim.Config, title string) Writer {
	p := &page{out: w, simulation: simulation, states: newStates(simulation, nil), textIndex: map[string]int{}, next: frame{Round: -1}}
	p.Title, p.Interval, p.RoundSeconds = title, min(simulation.Env().Interval, sim.MaxRounds), simulation.RoundLength().Seconds()
	for u := range config.N {
		p.Labels = append(p.Labels, labelsOf(config)(u))
	}
	return p
}

func (p *page) text(text string) int {
	if _, ok := p.textIndex[text]; !ok {
		p.textIndex[text], p.Texts = len(p.Texts), append(p.Texts, text)
	}
	return p.textIndex[text]
}

func (p *page) full() bool { return p.items > maxPageItems }

func (p *page) Fault(sim.Change) {}

func (p *page) Graph(round int, edges []sim.Edge, complete bool) {
	if p.full() {
		return
	}
	lacking := func(edges, others []sim.Edge) (pairs [][2]int32) {
		for _, e := range edges {
			if _, found := slices.BinarySearchFunc(others, e, sim.Edge.Compare); !found {
				pairs = append(pairs, [2]int32{e.U, e.V})
			}
		}
		return pairs
	}
	edges = sim.Sorted(edges)
	p.next.Round, p.next.Added, p.next.Removed = round, lacking(edges, p.edges), lacking(p.edges, edges)
	p.edges, p.Complete = edges, complete
}

func (p *page) Sent(_, from, to int, message any) {
	if !p.full() {
		p.next.Sent = append(p.next.Sent, [3]int{from, to, p.text(p.simulation.Describe(message))})
	}
}

func (p *page) Delivered(_, from, to int, message any) {
	// A broadcast on the complete graph reaches everyone, which drawn out would show nothing.
	if !p.full() && (!p.Complete || !p.simulation.Broadcasts()) {
		p.next.Received = append(p.next.Received, [3]int{from, to, p.text(p.simulation.Describe(message))})
	}
}

func (p *page) Settled(int) {
	if p.full() {
		return
	}
	f := p.next
	for _, u := range p.states.changed() {
		look := p.states.looks[u]
		f.Nodes = append(f.Nodes, append([]int{u, p.text(look.State), p.text(look.Detail)}, look.Arrows...))
	}
	if items := len(f.Added) + len(f.Removed) + len(f.Sent) + len(f.Received) + len(f.Nodes); items > 0 {
		p.Frames, p.items = append(p.Frames, f), p.items+items
	}
	p.next = frame{}
}

var (
	//go:embed page.html
	pageHTML string
	//go:embed page.js
	pageJS string
)

func (p *page) Close(result sim.Result) error {
	if p.Outcome = outcome(result); p.full() {
		p.Outcome += ". The page holds only the start of the run; choose other rounds with --rounds."
	}
	if p.Frames == nil { // the rounds asked for are past the end
		p.Settled(0)
	}
	return template.Must(template.New("").Parse(pageHTML)).Execute(p.out, map[string]any{"Recording": p.recording, "Script": template.JS(pageJS)})
}
