package scenario

import (
	"bytes"
	"reflect"
	"slices"

	"gopkg.in/yaml.v3"
)

// shareDefaults keeps the defaults that this point has in common with those before it.
func (l *loader) shareDefaults(d *decoder) {
	var defaults [][2]string
	for _, leaf := range d.leaves {
		// A zero says no more than leaving the key out, except for a switch.
		if leaf.given == nil && leaf.path != "n" && (!leaf.field.IsZero() || leaf.field.Kind() == reflect.Bool) {
			defaults = append(defaults, [2]string{leaf.path, d.text(leaf)})
		}
	}
	if len(l.plan.Points) > 1 {
		defaults = slices.DeleteFunc(defaults, func(entry [2]string) bool { return !slices.Contains(l.defaults, entry) })
	}
	l.defaults = defaults
}

// resolve writes the scenario as it ran, in a form that runs again from the results folder.
func (l *loader) resolve(root *value) (err error) {
	root = root.withChild(word("name", root.at), word(l.plan.Name, root.at))
	for _, entry := range l.defaults {
		path := splitPath(entry[0])
		inSweptBlock := slices.ContainsFunc(l.axes, func(a axis) bool { return a.sweeps(path) })
		inShortForm := len(path) > 2 && root.get(join(path[0], path[1])) != nil && root.get(join(path[0], path[1])).shape != block
		if changed, err := root.with(path, root.at, word(entry[1], root.at)); err == nil && !inSweptBlock && !inShortForm {
			root = changed
		}
	}
	l.plan.Resolved, err = encode(root, func(v *value) string {
		if file := l.inputs.byValue[v]; file != nil {
			return l.inputs.byFile[file].Name
		}
		return v.text
	})
	return err
}

func keysOf(v *value) (keys []string) {
	for _, key := range v.keys {
		keys = append(keys, key.text)
	}
	return keys
}

// Rewritten returns the resolved scenario without some top-level keys, and with settings applied.
func (p *Plan) Rewritten(dropped []string, settings ...string) ([]byte, error) {
	var found problems
	root := Source{Text: p.Resolved}.parse(nil, &found).without(func(key string) bool { return slices.Contains(dropped, key) })
	for _, setting := range settings {
		root = applySetting(root, setting, &found)
	}
	if err := found.err(); err != nil {
		return nil, err
	}
	return encode(root, func(v *value) string { return v.text })
}

func encode(root *value, textOf func(*value) string) ([]byte, error) {
	ordered := &value{}
	for _, key := range append([]string{"name", "seed", "trials", "n", "algorithm", "adversary"}, keysOf(root)...) {
		if item := root.child(key); item != nil {
			ordered = ordered.withChild(word(key, root.at), item)
		}
	}
	document := ordered.node(textOf)
	document.Style = 0
	var text bytes.Buffer
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	err := encoder.Encode(document)
	return text.Bytes(), err
}
