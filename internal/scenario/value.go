package scenario

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"
)

type shape int

const (
	empty shape = iota
	scalar
	list
	block
)

func (s shape) String() string {
	return [...]string{"nothing", "a single value", "a list", "a block of keys"}[s]
}

// value is a piece of a scenario as it was written. Values are never changed, so sweep points share them.
type value struct {
	shape shape
	at    place
	text  string   // of a scalar
	keys  []*value // of a block, beside its items
	items []*value
}

func word(text string, at place) *value { return &value{shape: scalar, text: text, at: at} }

func (v *value) index(key string) int {
	return slices.IndexFunc(v.keys, func(k *value) bool { return k.text == key })
}

// get returns the value at a dotted path, or nil.
func (v *value) get(path string) *value {
	for key := range strings.SplitSeq(path, ".") {
		if v = v.child(key); v == nil {
			return nil
		}
	}
	return v
}

func (v *value) child(key string) *value {
	i := v.index(key)
	if position, err := strconv.Atoi(key); err == nil && v.shape == list && position < len(v.items) {
		i = position
	}
	if i < 0 {
		return nil
	}
	return v.items[i]
}

// withChild returns a copy of a block with one key set.
func (v *value) withChild(key, item *value) *value {
	changed := value{shape: block, at: v.at, keys: slices.Clone(v.keys), items: slices.Clone(v.items)}
	if i := v.index(key.text); i >= 0 {
		changed.keys[i], changed.items[i] = key, item
	} else {
		changed.keys, changed.items = append(changed.keys, key), append(changed.items, item)
	}
	return &changed
}

// without returns a copy of a block without the keys that match.
func (v *value) without(match func(key string) bool) *value {
	changed := value{shape: block, at: v.at}
	for i, key := range v.keys {
		if !match(key.text) {
			changed.keys, changed.items = append(changed.keys, key), append(changed.items, v.items[i])
		}
	}
	return &changed
}

// with returns a copy with item at the path, whose key was written at the given place.
func (v *value) with(path []string, at place, item *value) (*value, error) {
	if len(path) == 0 {
		return item, nil
	}
	if v == nil {
		v = &value{shape: block, at: at}
	}
	key, rest := path[0], path[1:]
	child := v.child(key)
	switch {
	case v.shape == list && child == nil:
		return nil, fmt.Errorf("%q is not a position in a list of %d; they count from 0", key, len(v.items))
	case v.shape == scalar: // a bare name, as in "algorithm: flood"
		v = (&value{at: v.at}).withChild(word("name", v.at), v)
	}
	child, err := child.with(rest, at, item)
	if err != nil {
		return nil, err
	}
	if v.shape == list {
		changed := value{shape: list, at: v.at, items: slices.Clone(v.items)}
		position, _ := strconv.Atoi(key)
		changed.items[position] = child
		return &changed, nil
	}
	if i := v.index(key); i >= 0 && len(rest) > 0 {
		return v.withChild(v.keys[i], child), nil
	}
	return v.withChild(word(key, at), child), nil
}

// splitPath reads a dotted path, in which faults[0].at means faults.0.at.
func splitPath(path string) []string {
	return strings.Split(strings.NewReplacer("[", ".", "]", "").Replace(strings.TrimSpace(path)), ".")
}

// String returns the value on one line.
func (v *value) String() string {
	parts := make([]string, len(v.items))
	for i, item := range v.items {
		if parts[i] = item.String(); v.shape == block {
			parts[i] = v.keys[i].text + ": " + parts[i]
		}
	}
	switch v.shape {
	case list:
		return "[" + strings.Join(parts, ", ") + "]"
	case block:
		return "{" + strings.Join(parts, ", ") + "}"
	}
	return v.text
}

// node converts the value for writing, with each scalar's text as given by textOf.
func (v *value) node(textOf func(*value) string) *yaml.Node {
	if v.shape == scalar {
		node := &yaml.Node{Kind: yaml.ScalarNode, Value: textOf(v)}
		if node.ShortTag() == "!!null" {
			node.Style = yaml.DoubleQuotedStyle
		}
		return node
	}
	node := &yaml.Node{Kind: yaml.SequenceNode}
	if v.shape == block {
		node.Kind = yaml.MappingNode
	}
	if len(v.String()) < 72 {
		node.Style = yaml.FlowStyle
	}
	for i, item := range v.items {
		if v.shape == block {
			node.Content = append(node.Content, v.keys[i].node(textOf))
		}
		node.Content = append(node.Content, item.node(textOf))
	}
	return node
}
