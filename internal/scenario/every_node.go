package scenario

import (
	"slices"
	"strconv"
)

// sweepEveryNode turns "all", as the value of a key that names a node, into a sweep over every node.
func (l *loader) sweepEveryNode(root *value) *value {
	sweep := root.child("sweep")
	if sweep == nil {
		sweep = &value{shape: block, at: root.at}
	}
	algorithm := root.child("algorithm")
	for i := 0; algorithm != nil && i < len(algorithm.keys); i++ {
		if key := "algorithm." + algorithm.keys[i].text; algorithm.items[i].text == "all" && sweep.shape == block && sweep.child(key) == nil {
			sweep = sweep.withChild(word(key, algorithm.keys[i].at), algorithm.items[i])
		}
	}
	i := slices.IndexFunc(sweep.items, func(v *value) bool { return v.text == "all" })
	if i < 0 || sweep.shape != block {
		return root
	}
	key, all := sweep.keys[i], sweep.items[i]

	// The first point of the rest of the sweep says what the nodes are.
	var ignored problems // the sweep proper reports them
	axes := readSweep(sweep.without(func(k string) bool { return k == key.text }), &ignored)
	axes = append(axes, axis{key: key.text, at: key.at, choices: []*value{all}})
	for chosen := range combinations(axes) {
		d, settings, _ := decodePoint(applyChoices(root, axes, chosen, &ignored), l.catalog, l.inputs)
		leaf := d.byPath[key.text]
		switch {
		case leaf == nil || leaf.field.Type() != nodeType || leaf.state != broken || settings.N < 2:
			return root // not a node, or a node that is really called "all"
		case sweep.child("n") != nil || settings.N > maxPoints:
			l.found.add(all.at, key.text, "all needs one value of n, of at most %d", maxPoints)
			return root
		}
		nodes := &value{shape: list, at: all.at}
		for u := range settings.N {
			if label := strconv.Itoa(u); d.labels == nil {
				nodes.items = append(nodes.items, word(label, all.at))
			} else {
				nodes.items = append(nodes.items, word(d.labels[u], all.at))
			}
		}
		return root.withChild(word("sweep", sweep.at), sweep.withChild(key, nodes))
	}
	return root
}
