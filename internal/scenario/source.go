// Package scenario turns a YAML file into a plan of runs, every one of them validated.
package scenario

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/rewire/rewire/internal/suggest"
	"github.com/rewire/rewire/sim"
)

// Catalog is the plug-ins that scenarios may name.
type Catalog struct {
	Algorithms  []sim.Algorithm
	Adversaries []sim.Adversary
}

// Source is a scenario's text, and where it came from.
type Source struct {
	Path    string
	Text    []byte
	Builtin fs.FS // holds the files that a built-in scenario names
}

// Read reads a scenario file.
func Read(path string) (Source, error) {
	file, err := os.Open(path)
	if err != nil {
		return Source{}, fmt.Errorf("cannot read %s: %w", path, cause(err))
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(file, maxFileBytes+1))
	switch {
	case err != nil:
		return Source{}, fmt.Errorf("cannot read %s: %w", path, cause(err))
	case len(text) > maxFileBytes:
		return Source{}, fmt.Errorf("%s is above the limit of %d MiB for a scenario", path, maxFileBytes>>20)
	}
	return Source{Path: path, Text: text}, nil
}

// parse reads the scenario and applies each KEY=VALUE of settings.
func (s Source) parse(settings []string, found *problems) *value {
	origin := place{source: s.Path}
	root := parseYAML(s.Text, origin, found)
	switch {
	case root == nil:
		return nil
	case root.shape == empty:
		found.add(origin, "", "the scenario is empty; it needs at least n and algorithm")
		return nil
	case root.shape != block:
		found.add(root.at, "", "a scenario is a block of keys such as n and algorithm, not %v", root.shape)
		return nil
	}
	if root.child("adversary") == nil {
		root = root.withChild(word("adversary", origin), word("static", origin))
	}
	for _, setting := range settings {
		root = applySetting(root, setting, found)
	}
	return root
}

func applySetting(root *value, setting string, found *problems) *value {
	at := place{source: "--set " + setting, isFlag: true}
	key, text, ok := strings.Cut(setting, "=")
	if !ok || key == "" {
		found.add(at, "", "expected KEY=VALUE")
		return root
	}
	item := parseYAML([]byte(text), at, found)
	if item == nil {
		return root
	}
	path, inSweep := splitPath(key), false
	if len(path) > 1 && path[0] == "sweep" {
		path = []string{"sweep", strings.Join(path[1:], ".")}
	} else if sweep := root.child("sweep"); sweep != nil && sweep.shape == block {
		sweep, inSweep = setInSweep(sweep, path, item, found)
		root = root.withChild(word("sweep", sweep.at), sweep)
	}
	changed, err := root.with(path, at, item)
	if inSweep {
		return root
	}
	if err != nil {
		found.add(at, "", "%v", err)
		return root
	}
	return changed
}

// setInSweep keeps a sweep from undoing a setting: the key and all below it are
// no longer swept, and swept blocks around it take the setting in. It reports
// whether that leaves nothing to set outside the sweep.
func setInSweep(sweep *value, path []string, item *value, found *problems) (changed *value, done bool) {
	below := func(key string) bool { return isPrefix(path, splitPath(key)) }
	changed = sweep.without(func(key string) bool { return key != caseKey && below(key) })
	for i, key := range changed.keys {
		swept, choices := splitPath(key.text), changed.items[i]
		if choices.shape != list || !isPrefix(swept, path) && key.text != caseKey {
			continue
		}
		kept, covered := &value{shape: list, at: choices.at}, true
		var labels []string
		for _, choice := range choices.items {
			var err error
			switch labels = append(labels, blockLabel(choice)); {
			case key.text != caseKey:
				choice, err = choice.with(path[len(swept):], item.at, item)
			case path[0] == caseKey && blockLabel(choice) != item.text:
				continue
			case path[0] == caseKey || choice.shape != block:
			case caseSets(choice, path):
				choice = choice.without(below).withChild(word(strings.Join(path, "."), item.at), item)
			default:
				choice, covered = choice.without(below), false
			}
			if err != nil {
				found.add(item.at, "", "%v", err)
				return sweep, true
			}
			kept.items = append(kept.items, choice)
		}
		if len(kept.items) == 0 && len(labels) > 0 {
			found.add(item.at, caseKey, "no case has the label %q; %s", item.text, suggest.Nearest(item.text, labels))
			return sweep, true
		}
		changed.items[i], done = kept, done || covered
	}
	return changed, done
}

func isPrefix(prefix, path []string) bool {
	return len(prefix) <= len(path) && slices.Equal(prefix, path[:len(prefix)])
}
