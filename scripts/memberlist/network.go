// Package memberlist runs hashicorp/memberlist, unmodified, beside rewire's model
// of it. The comparisons are tests, since only a test can have virtual time:
//
//	go test               a small case
//	go test -args -full   the tables in docs/swim.md
//	go test -args -cost   what the real library costs
package memberlist

import (
	"errors"
	"math/rand/v2"
	"net"
	"slices"
	"sync"
	"time"

	"github.com/hashicorp/memberlist"
)

const port = 7946

// network carries packets and streams in memory. It opens no socket.
type network struct {
	sync.Mutex
	latency        time.Duration
	loss           float64 // of packets only
	ends           map[string]*transport
	packets, bytes int
}

// transport is one node's end of the network.
type transport struct {
	net      *network
	address  *net.UDPAddr
	packetCh chan *memberlist.Packet
	streamCh chan net.Conn
	cutOff   bool
}

func (n *network) attach(u int) *transport {
	t := &transport{
		net: n, address: &net.UDPAddr{IP: net.IPv4(127, 1, byte(u>>8), byte(u)).To4(), Port: port},
		packetCh: make(chan *memberlist.Packet, 4096), streamCh: make(chan net.Conn, 256),
	}
	n.locked(func() { n.ends[t.address.String()] = t })
	return t
}

func (n *network) locked(f func()) {
	n.Lock()
	defer n.Unlock()
	f()
}

// reach returns the far end, if what is sent now gets there, and the delay.
func (t *transport) reach(address string) (*transport, time.Duration) {
	t.net.Lock()
	defer t.net.Unlock()
	if far := t.net.ends[address]; !t.cutOff && !far.cutOff {
		return far, t.net.latency
	}
	return nil, 0
}

func (t *transport) WriteTo(packet []byte, address string) (time.Time, error) {
	lost := false
	t.net.locked(func() {
		t.net.packets, t.net.bytes, lost = t.net.packets+1, t.net.bytes+len(packet), rand.Float64() < t.net.loss
	})
	if far, delay := t.reach(address); far != nil && !lost {
		packet = slices.Clone(packet)
		time.AfterFunc(delay, func() {
			select {
			case far.packetCh <- &memberlist.Packet{Buf: packet, From: t.address, Timestamp: time.Now()}:
			default:
			}
		})
	}
	return time.Now(), nil
}

// DialTimeout takes a round trip, as TCP's handshake does.
func (t *transport) DialTimeout(address string, timeout time.Duration) (net.Conn, error) {
	far, delay := t.reach(address)
	if far == nil || 2*delay > timeout {
		time.Sleep(timeout)
		return nil, &net.OpError{Op: "dial", Net: "tcp", Err: errors.New("timeout")}
	}
	time.Sleep(2 * delay)
	near, nearWire := net.Pipe()
	remote, farWire := net.Pipe()
	go t.carry(nearWire, farWire, address)
	go far.carry(farWire, nearWire, t.address.String())
	select {
	case far.streamCh <- remote:
	default:
	}
	return near, nil
}

// carry copies one direction of a stream, each piece after the latency.
func (t *transport) carry(from, to net.Conn, address string) {
	type piece struct {
		data []byte
		due  time.Time
	}
	pieces := make(chan piece, 1024)
	defer close(pieces)
	go func() {
		defer to.Close()
		for p := range pieces {
			time.Sleep(time.Until(p.due))
			_ = to.SetWriteDeadline(time.Now().Add(time.Minute))
			_, _ = to.Write(p.data) // a far end that has gone loses the data
		}
	}()
	for buffer := make([]byte, 1<<15); ; {
		count, err := from.Read(buffer)
		if err != nil {
			return
		}
		if far, delay := t.reach(address); far != nil {
			pieces <- piece{slices.Clone(buffer[:count]), time.Now().Add(delay)}
		}
	}
}

func (t *transport) FinalAdvertiseAddr(string, int) (net.IP, int, error) {
	return t.address.IP, port, nil
}
func (t *transport) PacketCh() <-chan *memberlist.Packet { return t.packetCh }
func (t *transport) StreamCh() <-chan net.Conn           { return t.streamCh }
func (t *transport) Shutdown() error                     { return nil }
