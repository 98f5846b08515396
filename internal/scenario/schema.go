package scenario

import (
	"maps"
	"reflect"

	"github.com/rewire/rewire/adversary"
	"github.com/rewire/rewire/internal/store"
	"github.com/rewire/rewire/sim"
)

type object = map[string]any

// Schema returns a JSON Schema of scenarios, for editors. It knows keys and
// choices; ranges and expressions are left to [Load].
func Schema(catalog Catalog) any {
	root := blockSchema(reflect.TypeFor[Settings](), reflect.TypeFor[store.Analysis]())
	maps.Copy(root["properties"].(object), object{
		"algorithm": pluginSchema(catalog.Algorithms),
		"adversary": pluginSchema(catalog.Adversaries, reflect.TypeFor[adversary.Noise]()),
		"sweep": object{
			"description": "dotted keys, each with a list of values; every combination is run",
			"type":        "object", "additionalProperties": object{"anyOf": []any{object{"type": "array"}, object{"const": "all"}}},
		},
	})
	root["$schema"], root["title"] = "http://json-schema.org/draft-07/schema#", "rewire scenario"
	return root
}

func pluginSchema[T any](plugins []sim.Plugin[T], shared ...reflect.Type) object {
	var names, rules []any
	for _, plugin := range plugins {
		names = append(names, object{"const": plugin.Name, "description": plugin.Help})
		block := blockSchema(append(shared, reflect.TypeOf(plugin.Params))...)
		block["properties"].(object)["name"] = true
		rules = append(rules, object{"if": object{"properties": object{"name": object{"const": plugin.Name}}, "required": []string{"name"}}, "then": block})
	}
	name := object{"oneOf": names}
	return object{"anyOf": []any{name, object{"type": "object", "properties": object{"name": name}, "allOf": rules}}}
}

func blockSchema(types ...reflect.Type) object {
	properties := object{"label": object{"description": "names a swept block"}}
	for _, t := range types {
		for _, param := range sim.ParamsOf(t) {
			schema := valueSchema(param.Field.Type, param)
			schema["description"] = Key{Param: param}.Meaning()
			properties[param.Key] = schema
		}
	}
	return object{"type": "object", "properties": properties, "additionalProperties": false}
}

func valueSchema(t reflect.Type, param sim.Param) object {
	switch {
	case t == durationType || t == fileType:
	case t.Kind() == reflect.Pointer:
		return valueSchema(t.Elem(), param)
	case t.Kind() == reflect.Slice:
		item := valueSchema(t.Elem(), param)
		return object{"anyOf": []any{object{"type": "array", "items": item}, item}}
	case t.Kind() == reflect.Struct:
		forms := []any{blockSchema(t)}
		for _, field := range sim.ParamsOf(t) {
			if field.Short {
				forms = append(forms, valueSchema(field.Field.Type, field))
			}
		}
		return object{"anyOf": forms}
	case t.Kind() == reflect.Bool:
		return object{"type": "boolean"}
	case len(param.Choices) > 0:
		return object{"enum": param.Choices}
	}
	return object{"type": []string{"number", "string"}}
}
