package sim

import (
	"maps"
	"math/bits"
	"slices"
)

const (
	pageRounds = 1 << 11
	ringRounds = 2 * pageRounds
)

// calendar holds items by the round in which they are due, first in, first out.
// The current page of rounds and the next are a ring of buckets; later pages
// wait unsorted. Adding and taking cost constant time.
type calendar[T any] struct {
	page     int
	ring     [ringRounds][]T
	occupied [ringRounds / 64]uint64
	inRing   int // occupied buckets
	later    map[int][]dated[T]
	spare    [][]T // emptied buckets, whose memory is warm
}

type dated[T any] struct {
	round int
	item  T
}

func (c *calendar[T]) add(round int, item T) {
	if page := round / pageRounds; page > c.page+1 {
		if c.later == nil {
			c.later = map[int][]dated[T]{}
		}
		c.later[page] = append(c.later[page], dated[T]{round, item})
		return
	}
	slot := uint(round) % ringRounds
	bucket := &c.ring[slot]
	if *bucket == nil {
		c.occupied[slot/64] |= 1 << (slot % 64)
		c.inRing++
		if last := len(c.spare) - 1; last >= 0 {
			*bucket, c.spare = c.spare[last], c.spare[:last]
		}
	}
	*bucket = append(*bucket, item)
}

// turnTo makes round the present. Nothing may be due before it.
func (c *calendar[T]) turnTo(round int) {
	if round/pageRounds == c.page {
		return
	}
	c.page = round / pageRounds
	for _, page := range [2]int{c.page, c.page + 1} {
		for _, d := range c.later[page] {
			c.add(d.round, d.item)
		}
		delete(c.later, page)
	}
}

// take removes the items due in the present round. Hand them back with recycle.
func (c *calendar[T]) take(round int) []T {
	slot := uint(round) % ringRounds
	items := c.ring[slot]
	if items != nil {
		c.ring[slot] = nil
		c.occupied[slot/64] &^= 1 << (slot % 64)
		c.inRing--
	}
	return items
}

func (c *calendar[T]) recycle(items []T) {
	if items != nil {
		clear(items)
		c.spare = append(c.spare, items[:0])
	}
}

// next returns a round after the present that is no later than the next item's.
func (c *calendar[T]) next(present int) int {
	if c.inRing == 0 {
		if len(c.later) == 0 {
			return Forever
		}
		return slices.Min(slices.Collect(maps.Keys(c.later))) * pageRounds
	}
	for round := present + 1; ; round += 64 - round%64 {
		slot := uint(round) % ringRounds
		if word := c.occupied[slot/64] >> (slot % 64); word != 0 {
			return round + bits.TrailingZeros64(word)
		}
	}
}
