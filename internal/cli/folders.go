package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/rewire/rewire/internal/batch"
	"github.com/rewire/rewire/internal/expect"
	"github.com/rewire/rewire/internal/figure"
	"github.com/rewire/rewire/internal/report"
	"github.com/rewire/rewire/internal/store"
	"github.com/rewire/rewire/sim"
)

var reportCommand = command{
	name: "report", args: "DIR", summary: "write a results folder's tables, figures and report.html again, without running anything",
	minArgs: 1, maxArgs: 1, examples: []string{"report out/flood"},
	define: func(app *App, flags *pflag.FlagSet) action {
		quiet := flags.Bool("quiet", false, quietUsage)
		return func(_ context.Context, args []string) error {
			folder, err := app.openResults(args[0])
			if err != nil {
				return err
			}
			defer folder.Close()
			if err := folder.Lock(); err != nil {
				return err
			}
			return app.conclude(folder, *quiet)
		}
	},
}

func (app *App) openResults(dir string) (*store.Folder, error) {
	folder, err := store.Open(dir)
	if err != nil {
		return nil, err
	}
	if lacking := len(batch.Pending(folder)); lacking > 0 {
		fmt.Fprintf(app.Stderr, "rewire: warning: %s lacks %d of its runs; running its scenario again makes them\n", dir, lacking)
	}
	return folder, nil
}

var plotCommand = command{
	name: "plot", args: "DIR", summary: "draw one figure from a results folder, as SVG, PDF or PNG", minArgs: 1, maxArgs: 1,
	examples: []string{"plot out/flood --y completed_at --x n --log xy --bound 'n - 1' --width 85mm --out flood.pdf", "plot out/flood --y progress --where adversary=random-path"},
	define: func(app *App, flags *pflag.FlagSet) action {
		var plot store.Plot
		flags.StringVar(&plot.Y, "y", "completed_at", "a `METRIC`; or progress or timeline, by round")
		flags.StringVar(&plot.X, "x", "", "a swept `KEY` (default: n, or the last number swept)")
		flags.StringSliceVar(&plot.Series, "series", nil, "the `KEYS` that tell lines apart (default: the other swept keys)")
		flags.StringSliceVar(&plot.Panels, "panels", nil, "the `KEYS` that tell panels apart")
		flags.StringArrayVar(&plot.Where, "where", nil, "show only the points with `KEY=VALUE`; may be repeated")
		flags.StringVar(&plot.Log, "log", "", "the logarithmic `AXES`: x, y, xy or none (default: whichever suit the data)")
		flags.StringArrayVar(&plot.Bounds, "bound", nil, "an `EXPRESSION` to draw beside the data, or theory; may be repeated")
		flags.StringVar(&plot.Title, "title", "", "the `TEXT` above; none for no title and no note")
		flags.StringVar(&plot.XLabel, "x-label", "", "the `TEXT` of the horizontal axis")
		flags.StringVar(&plot.YLabel, "y-label", "", "the `TEXT` of the vertical axis")
		flags.StringVar(&plot.Width, "width", "", "a `LENGTH` in mm, cm, in or pt")
		out := flags.String("out", "", "the `FILE`, ending in .svg, .pdf or .png (default DIR/plot-METRIC.svg)")
		return func(_ context.Context, args []string) error { return app.plot(args[0], plot, *out) }
	},
}

func (app *App) plot(dir string, plot store.Plot, out string) error {
	if out == "" {
		out = filepath.Join(dir, "plot-"+plot.Y+".svg")
	}
	format := strings.ToLower(strings.TrimPrefix(filepath.Ext(out), "."))
	if !slices.Contains(figure.Formats, format) {
		return usagef("--out: %s must end in .svg, .pdf or .png", out)
	}
	folder, err := app.openResults(dir)
	if err != nil {
		return err
	}
	defer folder.Close()
	if bad, ok := errors.AsType[*sim.ParamError](expect.ValidatePlot(folder.Manifest, plot)); ok {
		return usagef("--%s: %s", strings.Replace(bad.Key, "bounds", "bound", 1), bad.Reason)
	}
	results, err := report.Read(folder, nil)
	if err != nil {
		return err
	}
	if err := store.WriteWhole(out, func(w io.Writer) error { return results.Chart(plot).Write(w, format) }); err != nil {
		return err
	}
	_, err = fmt.Fprintln(app.Stdout, out)
	return err
}

var mergeCommand = command{
	name: "merge", args: "DIR...", summary: "join the shards of a scenario into one results folder", minArgs: 1, maxArgs: -1,
	examples: []string{"merge out/flood-shard-0 out/flood-shard-1 --out out/merged"},
	define: func(app *App, flags *pflag.FlagSet) action {
		out := flags.String("out", "", "the results `DIR` (default out/NAME)")
		overwrite, quiet := flags.Bool("overwrite", false, overwriteUsage), flags.Bool("quiet", false, quietUsage)
		return func(_ context.Context, dirs []string) (err error) {
			var shards []*store.Folder
			for _, dir := range dirs {
				folder, openErr := store.Open(dir)
				if err = errors.Join(err, openErr); openErr == nil {
					defer folder.Close()
					shards = append(shards, folder)
				}
			}
			if len(shards) > 0 {
				err = errors.Join(err, batch.CheckShards(shards))
			}
			if err != nil {
				return badInput{err}
			}
			if *out == "" {
				*out = filepath.Join("out", shards[0].Name)
			}
			if slices.ContainsFunc(dirs, func(dir string) bool { return sameFile(dir, *out) }) {
				return usagef("--out: %s is one of the shards", *out)
			}
			merged, err := batch.Merge(shards, *out, *overwrite)
			if err != nil {
				return err
			}
			return errors.Join(app.conclude(merged, *quiet), merged.Close())
		}
	},
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}
