package scenario

import (
	"cmp"
	"fmt"
	"reflect"
	"strings"

	"github.com/rewire/rewire/sim"
)

// Key is a parameter as help and docs show it.
type Key struct {
	sim.Param
	Path string
}

// Describe lists the keys of a parameter struct and of the blocks inside it, with their defaults.
func Describe(params any) []Key { return describe("", reflect.ValueOf(params)) }

func describe(path string, block reflect.Value) (keys []Key) {
	for _, param := range sim.ParamsOf(block.Type()) {
		key, field := Key{param, join(path, param.Key)}, block.FieldByIndex(param.Field.Index)
		switch t := field.Type(); {
		case t.Kind() == reflect.Struct && t != durationType:
			keys = append(append(keys, key), describe(key.Path, field)...)
		case t.Kind() == reflect.Slice && t.Elem().Kind() == reflect.Struct && t.Elem() != durationType:
			keys = append(append(keys, key), describe(key.Path+"[]", reflect.Zero(t.Elem()))...)
		case (t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice) && field.IsNil():
			keys = append(keys, key)
		default:
			key.Default = cmp.Or(key.Default, fmt.Sprint(field))
			keys = append(keys, key)
		}
	}
	return keys
}

// Meaning is the key's help, with the values that it takes and when it applies.
func (k Key) Meaning() string {
	var parts []string
	if len(k.Choices) > 0 {
		parts = append(parts, strings.Join(k.Choices, ", "))
	}
	if k.WhenKey != "" {
		parts = append(parts, "with "+k.WhenKey+" "+strings.Join(k.WhenValues, ", "))
	}
	if len(parts) == 0 {
		return k.Help
	}
	return k.Help + " (" + strings.Join(parts, "; ") + ")"
}
