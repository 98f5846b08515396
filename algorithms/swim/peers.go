package swim

import (
	"math/bits"
	"slices"

	"github.com/rewire/rewire/sim"
)

// order is a shuffle of the numbers below a power of two, held as a key: a
// million stored shuffles of a million members would not fit.
type order struct {
	key    uint64
	cursor uint32
}

func (o *order) shuffle(r *sim.Rand) { o.key, o.cursor = r.Uint64(), 0 }

// at returns the element in place i. Every step is a bijection on the bits below span.
func (o *order) at(i uint32, span int) int {
	mask, shift := uint64(span-1), bits.Len(uint(span))/2
	x, key := uint64(i), o.key
	for range 8 {
		x = (x + key>>40) * (key>>16 | 1) & mask
		x ^= x >> (shift & 63)
		key *= 0xd1342543de82ef95
	}
	return int(x)
}

// nextTarget walks the node's shuffled table, passing over itself and the dead.
// Only at the end of a pass are old tombstones purged.
func (x *node) nextTarget(p *port) (target int, r record, ok bool) {
	if x.members == 0 {
		x.purge(p.Round())
		return 0, record{}, false
	}
	for {
		if int(x.order.cursor) == x.orderSpan {
			x.purge(p.Round())
			x.order.shuffle(p.Rand())
		}
		target = x.order.at(x.order.cursor, x.orderSpan)
		x.order.cursor++
		if target < len(x.base) && target != x.id {
			if r = x.get(x.id, target); r.status.isMember() {
				break
			}
		}
	}
	for drawn := !x.randomTargets; !drawn; drawn = r.status.isMember() {
		target = p.Rand().Other(len(x.base), x.id)
		r = x.get(x.id, target)
	}
	return target, r, true
}

// choose draws up to count distinct other nodes that are eligible. Like
// memberlist it gives up after 3n tries, except in a very small table.
// The result is valid until the next call.
func (x *node) choose(p *port, count int, eligible func(peer int, r record) bool) []int {
	n, r, chosen := len(x.base), p.Rand(), x.chosen[:0]
	if x.size < 3*count {
		for peer := 0; peer < n && x.size > 1; peer++ {
			if peer != x.id && eligible(peer, x.get(x.id, peer)) {
				chosen = slices.Insert(chosen, r.IntN(len(chosen)+1), peer)
			}
		}
		return chosen[:min(count, len(chosen))]
	}
	for tries := 3 * n; tries > 0 && len(chosen) < count; tries-- {
		if peer := r.IntN(n); peer != x.id && eligible(peer, x.get(x.id, peer)) && !slices.Contains(chosen, peer) {
			chosen = append(chosen, peer)
		}
	}
	return chosen
}
