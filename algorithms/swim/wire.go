package swim

import (
	"fmt"

	"github.com/rewire/rewire/sim"
)

type kind uint8

// Kinds before dial travel as unreliable packets, and can carry rumours.
const (
	ping kind = iota
	ack
	pingRequest
	nack
	gossip

	dial   // opens a TCP connection, for the kind of message in purpose
	accept // completes its handshake
	tcpPing
	tcpAck
	pushTable
	pullTable
)

type message struct {
	kind, purpose kind
	seq           uint32
	target        int32 // of a pingRequest
	rumours       []rumour
	table         *snapshot
}

// rumour is a claim about one node.
type rumour struct {
	subject, accuser int32
	incarnation      uint32
	status           status
}

func (m message) describe(env *sim.Env) string {
	text := [...]string{"ping", "ack", "ping-req", "nack", "gossip", "TCP dial", "TCP accept", "TCP ping", "TCP ack", "push table", "pull table"}[m.kind]
	if m.kind == pingRequest {
		text += " " + env.Label(int(m.target))
	}
	for _, r := range m.rumours {
		text += fmt.Sprintf(" +%s(%s, %d)", [...]string{alive: "alive", suspect: "suspect", dead: "dead", left: "left"}[r.status], env.Label(int(r.subject)), r.incarnation)
	}
	return text
}

// What memberlist adds around the parts of a packet, in bytes.
const (
	compoundHeaderBytes = 2
	compoundPartBytes   = 2
	checksumBytes       = 5
)

// sizes are the bytes of memberlist's msgpack encodings, with IPv4 addresses,
// and with sequence numbers and incarnations below 128.
type sizes struct {
	carrier           [gossip + 1]int
	alive, accusation int
	tableEntry        int
}

func newSizes(p Params) sizes {
	text := func(length int) int { // beyond its one byte of header
		if length >= 32 {
			return length + 2
		}
		return length
	}
	name, meta := text(p.NameBytes), text(p.MetaBytes)
	return sizes{
		carrier: [...]int{ping: 57 + 2*name, ack: 18, pingRequest: 83 + 2*name, nack: 9, gossip: 0},
		alive:   56 + name + meta, accusation: 27 + 2*name, tableEntry: 62 + name + meta,
	}
}

// seqBytes returns what a sequence number takes beyond its first byte.
func seqBytes(seq uint32) int {
	switch {
	case seq < 1<<7:
		return 0
	case seq < 1<<8:
		return 1
	case seq < 1<<16:
		return 2
	}
	return 4
}
