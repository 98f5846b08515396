package scenario

import (
	"cmp"
	"iter"
	"slices"
	"strings"
)

// Limits on a sweep, set above real use.
const (
	maxPoints = 100_000
	maxRuns   = 10_000_000
)

// axis is one swept key.
type axis struct {
	key     string
	at      place
	choices []*value
}

// caseKey sweeps over blocks of keys that change together.
const caseKey = "case"

var unsweepable = append([]string{"name", "seed", "record", "sweep"}, analysisKeys...)

func readSweep(sweep *value, found *problems) (axes []axis) {
	if sweep == nil {
		return nil
	}
	if sweep.shape != block {
		found.add(sweep.at, "sweep", "takes a block of keys, each with a list of values, not %v", sweep.shape)
		return nil
	}
	points := 1
	for i, key := range sweep.keys {
		path, choices := splitPath(key.text), sweep.items[i]
		a := axis{strings.Join(path, "."), key.at, choices.items}
		switch name := "sweep." + a.key; {
		case choices.shape != list || len(choices.items) == 0:
			found.add(choices.at, name, "takes a list of values, as in [16, 32, 64]")
		case a.key == caseKey && slices.ContainsFunc(a.choices, func(v *value) bool { return v.shape != block }):
			found.add(choices.at, name, "takes a list of blocks, each of keys that change together")
		case slices.ContainsFunc(axes, func(other axis) bool { return other.key == a.key }):
			found.add(key.at, name, "is swept twice")
		default:
			axes = append(axes, a)
			if points *= len(a.choices); points > maxPoints {
				found.add(key.at, name, "takes the sweep above the limit of %d points", maxPoints)
				return nil
			}
		}
	}
	return axes
}

// combinations yields one choice for each axis, the last axis changing fastest.
func combinations(axes []axis) iter.Seq[[]*value] {
	return func(yield func([]*value) bool) {
		total := 1
		for _, a := range axes {
			total *= len(a.choices)
		}
		for number := range total {
			chosen := make([]*value, len(axes))
			for i, a := range slices.Backward(axes) {
				chosen[i], number = a.choices[number%len(a.choices)], number/len(a.choices)
			}
			if !yield(chosen) {
				return
			}
		}
	}
}

// applyChoices sets whole blocks before the keys inside them, and a case's keys before the same keys swept.
func applyChoices(root *value, axes []axis, chosen []*value, found *problems) *value {
	type setting struct{ key, item *value }
	var settings []setting
	for i, a := range axes {
		if a.key != caseKey {
			settings = append(settings, setting{word(a.key, a.at), chosen[i]})
			continue
		}
		for k, key := range chosen[i].keys {
			if key.text != "label" {
				settings = slices.Insert(settings, 0, setting{key, chosen[i].items[k]})
			}
		}
	}
	slices.SortStableFunc(settings, func(a, b setting) int { return cmp.Compare(len(a.key.text), len(b.key.text)) })
	for _, s := range settings {
		path := splitPath(s.key.text)
		changed, err := root.with(path, s.key.at, s.item)
		switch {
		case slices.Contains(unsweepable, path[0]):
			found.add(s.key.at, "sweep."+s.key.text, "%s holds for the whole scenario and cannot be swept", path[0])
		case err != nil:
			found.add(s.key.at, "sweep."+s.key.text, "%v", err)
		default:
			root = changed
		}
	}
	return root
}

// sweeps reports whether an axis sets the key at path, or a block around it.
func (a axis) sweeps(path []string) bool {
	if a.key != caseKey {
		return isPrefix(splitPath(a.key), path)
	}
	return slices.ContainsFunc(a.choices, func(choice *value) bool { return caseSets(choice, path) })
}

func caseSets(choice *value, path []string) bool {
	return slices.ContainsFunc(choice.keys, func(key *value) bool { return isPrefix(splitPath(key.text), path) })
}

// blockLabel names a swept block: by its label, or by its name and its other keys.
func blockLabel(v *value) string {
	if label := v.child("label"); label != nil {
		return label.String()
	}
	name := v.child("name")
	switch {
	case name == nil:
		return v.String()
	case len(v.keys) == 1:
		return name.String()
	}
	return name.String() + " " + v.without(func(key string) bool { return key == "name" }).String()
}
