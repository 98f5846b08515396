package sim

// routeCacheNodes bounds the memory of cached search trees, at 4 bytes a node.
const routeCacheNodes = 1 << 25

// router finds shortest paths in the current graph. It keeps the breadth-first
// tree of each recent destination until the graph changes.
type router struct {
	wiring  *wiring
	version int
	trees   map[int][]int32
	spare   [][]int32
	queue   []int32
}

const noHop = -1

// towards returns every node's next hop on a shortest path to the destination.
func (r *router) towards(destination int) []int32 {
	if r.trees == nil {
		r.trees = map[int][]int32{}
	}
	if r.version == r.wiring.version {
		if tree, ok := r.trees[destination]; ok {
			return tree
		}
	}
	if r.version != r.wiring.version || len(r.trees)*r.wiring.n > routeCacheNodes {
		for _, tree := range r.trees {
			r.spare = append(r.spare, tree)
		}
		clear(r.trees)
		r.version = r.wiring.version
	}
	tree := r.blankTree()
	lists := r.wiring.adjacency()
	tree[destination] = int32(destination)
	queue := r.queue[:0]
	queue = append(queue, int32(destination))
	for next := 0; next < len(queue); next++ {
		u := queue[next]
		for _, v := range lists.of(int(u)) {
			if tree[v] == noHop {
				tree[v] = u
				queue = append(queue, v)
			}
		}
	}
	r.queue, r.trees[destination] = queue, tree
	return tree
}

func (r *router) blankTree() []int32 {
	var tree []int32
	if last := len(r.spare) - 1; last >= 0 {
		tree, r.spare = r.spare[last], r.spare[:last]
	} else {
		tree = make([]int32, r.wiring.n)
	}
	for u := range tree {
		tree[u] = noHop
	}
	return tree
}
