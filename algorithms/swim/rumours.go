package swim

// refutationKey files a node's refutations apart from other rumours about it, as memberlist does.
const refutationKey = -1

// indexedFrom is the length from which a queue finds rumours by a map, not by a scan.
const indexedFrom = 128

// queued is a rumour waiting to be sent.
type queued struct {
	rumour
	key   int32
	sends uint32
	id    uint32
}

func (q *queued) before(other *queued) bool {
	return q.sends < other.sends || q.sends == other.sends && q.id > other.id
}

// rumourQueue holds one rumour for each key, and hands them out least sent
// first, then longest, then newest. Rumours come in two lengths, with a heap each.
type rumourQueue struct {
	length int
	lastID uint32
	heaps  [2]rumourHeap    // alive, and all others
	latest map[int32]uint32 // in a long queue, the id that each key now has; older ones are dropped when met
}

func (q *rumourQueue) heapOf(r rumour) *rumourHeap {
	if r.status == alive {
		return &q.heaps[0]
	}
	return &q.heaps[1]
}

func (q *rumourQueue) add(key int32, r rumour) {
	q.lastID++
	if q.latest == nil {
		q.remove(key)
	} else {
		if q.latest[key] != 0 {
			q.length--
		}
		q.latest[key] = q.lastID
	}
	q.heapOf(r).push(queued{rumour: r, key: key, id: q.lastID})
	if q.length++; q.length > indexedFrom && q.latest == nil {
		q.latest = map[int32]uint32{}
		for _, heap := range q.heaps {
			for _, entry := range heap {
				q.latest[entry.key] = entry.id
			}
		}
	}
}

func (q *rumourQueue) remove(key int32) {
	for h := range q.heaps {
		for i := range q.heaps[h] {
			if q.heaps[h][i].key == key {
				q.heaps[h].take(i)
				q.length--
				return
			}
		}
	}
}

// next returns the heap whose top goes into a packet with so many free bytes, and that rumour's size.
func (q *rumourQueue) next(sizes *sizes, free int) (best *rumourHeap, bestSize int) {
	for h, size := range [2]int{sizes.alive, sizes.accusation} {
		heap := &q.heaps[h]
		if len(*heap) == 0 || size+compoundPartBytes > free {
			continue
		}
		if best == nil || (*heap)[0].sends < (*best)[0].sends || (*heap)[0].sends == (*best)[0].sends && size > bestSize {
			best, bestSize = heap, size
		}
	}
	return best, bestSize
}

// fill takes the rumours for one packet, and keeps those that have sends left.
func (q *rumourQueue) fill(c *cluster, free, retransmits int) (rumours []rumour, bytes int) {
	taken := c.scratch[:0]
	for len(taken) < min(c.MaxUpdates, q.length) {
		heap, size := q.next(&c.sizes, free-bytes)
		if heap == nil {
			break
		}
		if entry := heap.take(0); q.latest == nil || q.latest[entry.key] == entry.id {
			taken, bytes = append(taken, entry), bytes+size+compoundPartBytes
		}
	}
	rumours = c.allocate(len(taken))
	for i, entry := range taken {
		rumours[i] = entry.rumour
		if entry.sends++; int(entry.sends) < retransmits {
			q.heapOf(entry.rumour).push(entry)
		} else {
			if q.length--; q.latest != nil {
				delete(q.latest, entry.key)
			}
		}
	}
	if q.length == 0 && q.latest != nil {
		*q = rumourQueue{}
	}
	return rumours, bytes
}

// rumourHeap is a binary heap. container/heap would allocate for every entry.
type rumourHeap []queued

func (h *rumourHeap) push(entry queued) {
	*h = append(*h, entry)
	h.place(len(*h)-1, entry)
}

func (h *rumourHeap) take(i int) queued {
	entry, last := (*h)[i], (*h)[len(*h)-1]
	if *h = (*h)[:len(*h)-1]; i < len(*h) {
		h.place(i, last)
	}
	return entry
}

// place puts an entry into the hole at i, moving the hole up or down until it belongs there.
func (h *rumourHeap) place(i int, entry queued) {
	heap := *h
	for ; i > 0 && entry.before(&heap[(i-1)/2]); i = (i - 1) / 2 {
		heap[i] = heap[(i-1)/2]
	}
	for child := 2*i + 1; child < len(heap); i, child = child, 2*child+1 {
		if child+1 < len(heap) && heap[child+1].before(&heap[child]) {
			child++
		}
		if !heap[child].before(&entry) {
			break
		}
		heap[i] = heap[child]
	}
	heap[i] = entry
}
