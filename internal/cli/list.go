package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/spf13/pflag"

	"github.com/rewire/rewire/adversary"
	"github.com/rewire/rewire/internal/scenario"
	"github.com/rewire/rewire/internal/store"
	"github.com/rewire/rewire/internal/suggest"
	"github.com/rewire/rewire/scenarios"
	"github.com/rewire/rewire/sim"
)

var listCommand = command{
	name: "list", args: "[NAME]", summary: "list algorithms, adversaries and built-in scenarios, or show one in full", maxArgs: 1,
	examples: []string{"list", "list queue2", "list compare > mine.yaml"},
	define: func(app *App, _ *pflag.FlagSet) action {
		return func(_ context.Context, args []string) error {
			w := tabwriter.NewWriter(app.Stdout, 0, 0, 2, ' ', 0)
			if len(args) == 0 {
				app.listAll(w)
			} else if err := app.listOne(w, args[0]); err != nil {
				return err
			}
			return w.Flush()
		}
	},
}

var schemaCommand = command{
	name: "schema", summary: "write a JSON Schema of scenarios, for completion in an editor", examples: []string{"schema > rewire.schema.json"},
	define: func(app *App, _ *pflag.FlagSet) action {
		return func(context.Context, []string) error { return app.printJSON(scenario.Schema(app.Catalog)) }
	},
}

func (app *App) printJSON(value any) error {
	encoder := json.NewEncoder(app.Stdout)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

func (app *App) listAll(w io.Writer) {
	listPlugins(w, "Algorithms", app.Catalog.Algorithms)
	listPlugins(w, "Adversaries", app.Catalog.Adversaries)
	fmt.Fprintln(w, "Scenarios:")
	for _, name := range scenarios.Names() {
		fmt.Fprintf(w, "  %s\t%s\n", name, scenarios.Summary(name))
	}
	fmt.Fprintln(w, "\n\"rewire list NAME\" shows one in full; \"rewire list scenario\" shows a scenario's own keys.")
}

func listPlugins[T any](w io.Writer, heading string, plugins []sim.Plugin[T]) {
	fmt.Fprintf(w, "%s:\n", heading)
	for _, plugin := range plugins {
		fmt.Fprintf(w, "  %s\t%s\n", plugin.Name, plugin.Help)
	}
	fmt.Fprintln(w)
}

// listOne shows all that has the name. Where a built-in scenario shares it with a
// plug-in, the plug-in's part is a comment, so that the output is still a scenario.
func (app *App) listOne(w io.Writer, name string) error {
	names, text := append(scenarios.Names(), "scenario"), scenarios.Text(name)
	prefix := ""
	if text != nil {
		prefix = "# "
	}
	found := text != nil
	show := func(pluginName, kind, help string, blocks ...any) {
		if names = append(names, pluginName); pluginName != name {
			return
		}
		found = true
		fmt.Fprintf(w, "%s%s %s: %s\n", prefix, kind, name, help)
		for _, params := range blocks {
			for _, key := range scenario.Describe(params) {
				fmt.Fprintf(w, "%s  %s\t%s\t%s\n", prefix, key.Path, cmp.Or(key.Default, "-"), key.Meaning())
			}
		}
		if text != nil {
			fmt.Fprintf(w, "#\n# The built-in scenario of the same name:\n\n")
		}
	}
	show("scenario", "Keys of a", "beside algorithm, adversary and sweep", scenario.DefaultSettings, store.Analysis{})
	for _, plugin := range app.Catalog.Algorithms {
		show(plugin.Name, "Algorithm", plugin.Help, plugin.Params)
	}
	for _, plugin := range app.Catalog.Adversaries {
		show(plugin.Name, "Adversary", plugin.Help, plugin.Params, adversary.Noise{})
	}
	if !found {
		return usagef("nothing is called %q; %s", name, suggest.Nearest(name, names))
	}
	_, err := w.Write(text)
	return err
}
