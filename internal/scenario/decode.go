package scenario

import (
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/rewire/rewire/internal/suggest"
	"github.com/rewire/rewire/sim"
)

// decoder fills the parameter structs of one sweep point from values.
type decoder struct {
	inputs *inputs
	found  problems
	places map[string]place // where each given key's value stands, by path
	leaves []*leaf
	byPath map[string]*leaf
	byName map[string][]*leaf
	labels []string
}

func newDecoder(root *value, in *inputs) *decoder {
	return &decoder{inputs: in, places: map[string]place{"": root.at}, byPath: map[string]*leaf{}, byName: map[string][]*leaf{}}
}

// leaf is one parameter that holds a single value.
type leaf struct {
	path  string
	field reflect.Value
	given *value // nil for a default
	state leafState
}

var (
	durationType = reflect.TypeFor[sim.Duration]()
	timeType     = reflect.TypeFor[time.Duration]()
	nodeType     = reflect.TypeFor[sim.Node]()
	fileType     = reflect.TypeFor[*sim.File]()
)

func join(path, key string) string { return strings.TrimPrefix(path+"."+key, ".") }

// decode sets field from v. With v nil, it only takes note of the field's default.
func (d *decoder) decode(path string, v *value, field reflect.Value, param sim.Param) {
	if v != nil {
		d.places[path] = v.at
		if v.shape == empty {
			d.found.add(v.at, path, "has no value")
			return
		}
	}
	switch t := field.Type(); {
	case t == durationType || t == fileType:
	case t.Kind() == reflect.Struct:
		d.decodeBlock(path, v, field)
		return
	case t.Kind() == reflect.Slice:
		d.decodeList(path, v, field, param)
		return
	case t.Kind() == reflect.Pointer:
		if v != nil {
			field.Set(reflect.New(t.Elem()))
			d.decode(path, v, field.Elem(), param)
		}
		return
	}
	if v != nil && v.shape != scalar {
		d.found.add(v.at, path, "takes a single value, not %v; to try several, list them under sweep", v.shape)
		return
	}
	l := &leaf{path: path, field: field, given: v}
	name := path[strings.LastIndex(path, ".")+1:]
	d.leaves, d.byPath[path], d.byName[name] = append(d.leaves, l), l, append(d.byName[name], l)
	if v != nil {
		d.set(l, param)
	}
}

func (d *decoder) decodeList(path string, v *value, field reflect.Value, param sim.Param) {
	if v == nil {
		return
	}
	items := v.items
	if v.shape != list {
		items = []*value{v} // a list of one needs no brackets
	}
	field.Set(reflect.MakeSlice(field.Type(), len(items), len(items)))
	for i, item := range items {
		d.decode(join(path, strconv.Itoa(i)), item, field.Index(i), param)
	}
}

// decodeBlock fills a struct. The keys in handled are someone else's business.
func (d *decoder) decodeBlock(path string, v *value, target reflect.Value, handled ...string) {
	params := sim.ParamsOf(target.Type())
	if v == nil {
		v = &value{shape: block}
	}
	if v = d.expandShortForm(path, v, params); v == nil {
		return
	}
	known := slices.Clone(handled)
	for _, param := range params {
		known = append(known, param.Key)
	}
	if path != "" {
		known = append(known, "label") // names a swept block
	}
	for _, key := range v.keys {
		if !slices.Contains(known, key.text) {
			d.found.add(key.at, join(path, key.text), "unknown key; %s", suggestKey(key.text, known))
		}
	}
	// Keys that others depend on stand first in a struct, so they are set by the time they are needed.
	for _, param := range params {
		item, key, field := v.child(param.Key), join(path, param.Key), target.FieldByIndex(param.Field.Index)
		switch {
		case !param.Applies(target):
			if item != nil && !d.hasProblem(join(path, param.WhenKey)) {
				d.found.add(v.keys[v.index(param.Key)].at, key, "applies only when %s is %s", param.WhenKey, strings.Join(param.WhenValues, " or "))
			}
			continue
		case item == nil && param.Default == "required" && v.at.source != "":
			d.found.add(v.at, key, "is missing: %s", param.Help)
		case item != nil && param.Alone && len(v.keys) > 1:
			d.found.add(item.at, key, "cannot stand beside other keys")
		case !param.Alone && slices.ContainsFunc(params, func(p sim.Param) bool { return p.Alone && v.child(p.Key) != nil }):
			continue
		}
		d.decode(key, item, field, param)
		if preset, ok := target.Addr().Interface().(sim.Presetter); ok && (param.Key == "preset" || param.Short) && item != nil && !d.hasProblem(key) {
			preset.ApplyPreset()
		}
	}
}

func suggestKey(key string, known []string) string {
	if name, _, found := strings.Cut(key, ":"); found && slices.Contains(known, name) {
		return "put a space after the colon"
	}
	if name, _, found := strings.Cut(key, "."); found && slices.Contains(known, name) {
		return "dotted keys work only under sweep and in --set"
	}
	return suggest.Nearest(key, known)
}

// expandShortForm reads a bare value or list as the block's short key.
func (d *decoder) expandShortForm(path string, v *value, params []sim.Param) *value {
	if v.shape == block {
		return v
	}
	for _, param := range params {
		if param.Short && (v.shape == list) == (param.Field.Type.Kind() == reflect.Slice) {
			return (&value{at: v.at}).withChild(word(param.Key, v.at), v)
		}
	}
	d.found.add(v.at, path, "takes a block of keys, not %v", v.shape)
	return nil
}

func (d *decoder) hasProblem(path string) bool {
	return slices.ContainsFunc(d.found, func(p problem) bool { return p.key == path })
}

// blame reports a problem at the key's own place, or at that of the nearest block around it.
func (d *decoder) blame(key, reason string) {
	if d.hasProblem(key) {
		return
	}
	path := key
	for ; path != ""; path = path[:max(0, strings.LastIndex(path, "."))] {
		if _, given := d.places[path]; given {
			break
		}
	}
	d.found.add(d.places[path], key, "%s", reason)
}

// decodePlugin reads "name" or {name: name, ...}, and returns the plug-in and its parameters to be filled.
func decodePlugin[T any](d *decoder, path string, v *value, known []sim.Plugin[T], handled ...string) (plugin sim.Plugin[T], params reflect.Value) {
	d.places[path] = v.at
	name := v
	if v.shape == block {
		name = v.child("name")
	} else {
		v = &value{shape: block, at: v.at}
	}
	names := make([]string, len(known))
	for i, plugin := range known {
		names[i] = plugin.Name
	}
	if name == nil || name.shape != scalar {
		d.found.add(v.at, path, "needs one name, as in {name: %s}; to try several, list them under sweep", names[0])
		return plugin, params
	}
	i := slices.Index(names, name.text)
	if i < 0 {
		d.found.add(name.at, path, "there is no %s %q; %s", path, name.text, suggest.Nearest(name.text, names))
		return plugin, params
	}
	params = reflect.New(reflect.TypeOf(known[i].Params)).Elem()
	params.Set(reflect.ValueOf(known[i].Params))
	d.decodeBlock(path, v, params, append(handled, "name")...)
	return known[i], params
}
