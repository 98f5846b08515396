// Package swim is the SWIM membership protocol: as Das, Gupta and Motivala
// published it, with Lifeguard's extensions, and as hashicorp/memberlist v0.7.0
// runs it. These are one implementation, and differ only in parameter values.
package swim

import (
	"time"

	"github.com/rewire/rewire/sim"
)

// Params are the parameters of [SWIM]. Where memberlist's Config has the same
// setting, the key is its name in snake case.
type Params struct {
	Preset  string `yaml:"preset" help:"sets all the other keys; the defaults shown are lan's" choices:"paper lifeguard lan wan local"`
	Rules   string `yaml:"rules" help:"whose precedence, tombstones and logarithms apply" choices:"paper memberlist"`
	Targets string `yaml:"targets" help:"probe members in shuffled passes, or independently at random" choices:"round-robin random"`

	ProbeInterval   sim.Duration `yaml:"probe_interval" help:"the protocol period" min:"1"`
	ProbeTimeout    sim.Duration `yaml:"probe_timeout" help:"the wait for an ack before asking others to try" min:"1"`
	IndirectChecks  int          `yaml:"indirect_checks" help:"how many others to ask" min:"0" max:"100"`
	DisableTCPPings bool         `yaml:"disable_tcp_pings" help:"do not also try the target over TCP"`
	TCPTimeout      sim.Duration `yaml:"tcp_timeout" help:"when to give up on an exchange of tables" min:"1"`

	SuspicionMult           int `yaml:"suspicion_mult" help:"the least suspicion timeout, in periods per logarithm of n" min:"1" max:"1000"`
	SuspicionMaxTimeoutMult int `yaml:"suspicion_max_timeout_mult" help:"how many times longer an unconfirmed suspicion lasts" min:"1" max:"1000"`
	AwarenessMaxMultiplier  int `yaml:"awareness_max_multiplier" help:"how many periods an unhealthy node's probe may take" min:"1" max:"1000"`

	HealthProbing   bool `yaml:"health_probing" help:"Lifeguard: nacks, and a health score that slows a node's probes"`
	HealthSuspicion bool `yaml:"health_suspicion" help:"Lifeguard: suspicions start long and shrink as others confirm them"`
	BuddySystem     bool `yaml:"buddy_system" help:"Lifeguard: a ping tells a suspect that it is suspected"`

	RetransmitMult      int          `yaml:"retransmit_mult" help:"packets that carry each rumour, per logarithm of n" min:"1" max:"1000"`
	GossipInterval      sim.Duration `yaml:"gossip_interval" help:"the period of packets sent only for their rumours; 0 for none"`
	GossipNodes         int          `yaml:"gossip_nodes" help:"how many peers get one each time" min:"0" max:"100"`
	GossipToTheDeadTime sim.Duration `yaml:"gossip_to_the_dead_time" help:"how long the dead are gossiped to and remembered" when:"rules=memberlist"`
	PushPullInterval    sim.Duration `yaml:"push_pull_interval" help:"the period of exchanges of whole tables, for up to 32 nodes; 0 for none"`

	UDPBufferSize int `yaml:"udp_buffer_size" help:"the most bytes in a packet" min:"256" max:"65507"`
	MaxUpdates    int `yaml:"max_updates" help:"the most rumours in a packet" min:"1" max:"255"`
	NameBytes     int `yaml:"name_bytes" help:"the length of a node's name" min:"1" max:"255"`
	MetaBytes     int `yaml:"meta_bytes" help:"the length of a node's metadata" min:"0" max:"512"`

	Seeds             []sim.Node   `yaml:"seeds" help:"whom a starting node asks, in turn, until one answers" default:"the first three nodes"`
	ReconnectInterval sim.Duration `yaml:"reconnect_interval" help:"the period of attempts to rejoin failed nodes, as Serf makes; 0 for none" when:"rules=memberlist"`
}

// Preset returns the parameters of paper, lifeguard, lan, wan or local.
func Preset(name string) Params {
	ms := func(count time.Duration) sim.Duration { return sim.Time(count * time.Millisecond) }
	p := Params{
		Preset: name, Rules: "memberlist", Targets: "round-robin",
		ProbeInterval: ms(1000), ProbeTimeout: ms(500), IndirectChecks: 3, TCPTimeout: ms(10_000),
		SuspicionMult: 4, SuspicionMaxTimeoutMult: 6, AwarenessMaxMultiplier: 8,
		HealthProbing: true, HealthSuspicion: true, BuddySystem: true,
		RetransmitMult: 4, GossipInterval: ms(200), GossipNodes: 3, GossipToTheDeadTime: ms(30_000), PushPullInterval: ms(30_000),
		UDPBufferSize: 1400, MaxUpdates: 255, NameBytes: 6,
	}
	switch name {
	case "wan":
		p.ProbeInterval, p.ProbeTimeout, p.TCPTimeout, p.SuspicionMult = ms(5000), ms(3000), ms(30_000), 6
		p.GossipInterval, p.GossipNodes, p.GossipToTheDeadTime, p.PushPullInterval = ms(500), 4, ms(60_000), ms(60_000)
	case "local":
		p.ProbeTimeout, p.IndirectChecks, p.TCPTimeout, p.SuspicionMult, p.RetransmitMult = ms(200), 1, ms(1000), 3, 2
		p.GossipInterval, p.GossipToTheDeadTime, p.PushPullInterval = ms(100), ms(15_000), ms(15_000)
	case "lifeguard":
		p.SuspicionMult, p.AwarenessMaxMultiplier = 5, 9
	case "paper":
		p.Rules, p.ProbeInterval, p.IndirectChecks, p.DisableTCPPings = "paper", ms(2000), 1, true
		p.SuspicionMult, p.RetransmitMult, p.MaxUpdates = 3, 3, 6
		p.HealthProbing, p.HealthSuspicion, p.BuddySystem = false, false, false
		p.GossipInterval, p.PushPullInterval = sim.Duration{}, sim.Duration{}
	}
	return p
}

// ApplyPreset implements [sim.Presetter].
func (p *Params) ApplyPreset() { *p = Preset(p.Preset) }
