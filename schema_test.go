package rewire

import (
	"bytes"
	"encoding/json"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"gopkg.in/yaml.v3"

	"github.com/rewire/rewire/internal/scenario"
	"github.com/rewire/rewire/scenarios"
)

func TestTheSchemaTakesScenariosAndCatchesSlips(t *testing.T) {
	text, _ := json.Marshal(scenario.Schema(catalog(nil)))
	document, _ := jsonschema.UnmarshalJSON(bytes.NewReader(text))
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource("rewire.json", document); err != nil {
		t.Fatal(err)
	}
	schema := compiler.MustCompile("rewire.json")
	validate := func(text []byte) error {
		var value any
		if err := yaml.Unmarshal(text, &value); err != nil {
			t.Fatal(err)
		}
		return schema.Validate(value)
	}
	for _, name := range scenarios.Names() {
		if err := validate(scenarios.Text(name)); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
	for _, slip := range []string{"trails: 3", "algorithm: flod", "algorithm: {name: gossip, mode: shove}", "adversary: {name: frontier, radius: 1}"} {
		if validate([]byte(slip)) == nil {
			t.Errorf("%s passed", slip)
		}
	}
}
