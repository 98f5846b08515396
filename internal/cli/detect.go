package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/spf13/pflag"

	"github.com/rewire/rewire/internal/detect"
	"github.com/rewire/rewire/internal/number"
	"github.com/rewire/rewire/internal/suggest"
	"github.com/rewire/rewire/internal/table"
)

var detectCommand = command{
	name: "detect", args: "LOG", summary: "score failure detectors on a recorded log: the output of ping -D, or a column of arrival times",
	minArgs: 1, maxArgs: 1,
	examples: []string{"detect ping.log", "detect ping.log --model normal,timeout --threshold 2,4,8 --window 50 --min-stddev 10ms"},
	define: func(app *App, flags *pflag.FlagSet) action {
		d := &detection{App: app}
		flags.StringSliceVar(&d.models, "model", detect.Models[:2], "a `LIST` from exponential, normal, timeout, cassandra and akka")
		flags.StringSliceVar(&d.thresholds, "threshold", []string{"1", "2", "3", "4", "6", "8", "12", "16"}, "a `LIST` of values of phi, or of seconds for timeout")
		d.window = count(flags, "window", 100, "the gaps that a detector remembers; scoring starts after so many")
		d.minStddev = seconds(flags, "min-stddev", "a floor under the deviation")
		flags.StringVar(&d.out, "out", filepath.Join("out", "detect"), "the `DIR` for detectors.csv, mistakes.csv and detectors.svg")
		return d.run
	},
}

type detection struct {
	*App
	models, thresholds []string
	window             *int
	minStddev          *time.Duration
	out                string
}

func (d *detection) grid() (scores []detect.Score, err error) {
	for _, model := range d.models {
		if !slices.Contains(detect.Models, model) {
			return nil, usagef("--model cannot be %q; %s", model, suggest.Nearest(model, detect.Models))
		}
		for _, text := range d.thresholds {
			threshold, err := number.Float(text)
			if err != nil || threshold <= 0 || threshold > 1e6 {
				return nil, usagef("--threshold takes numbers above 0 and up to 1e6, not %q", text)
			}
			scores = append(scores, detect.Score{Model: model, Threshold: threshold})
		}
	}
	if len(scores) == 0 {
		return nil, usagef("--model and --threshold each need a value")
	}
	return scores, nil
}

func (d *detection) run(_ context.Context, args []string) error {
	scores, err := d.grid()
	if err != nil {
		return err
	}
	file, err := os.Open(args[0])
	if err != nil {
		return badInput{err}
	}
	defer file.Close()
	arrivals, err := detect.ReadLog(file)
	if err != nil {
		return usagef("%s", table.Describe(args[0], err))
	}
	if gaps := len(arrivals) - 1; gaps <= *d.window || arrivals[gaps] == arrivals[*d.window] {
		return usagef("%s has %d gaps, and scoring starts after the first %d; give a smaller --window or a longer log", args[0], gaps, *d.window)
	}
	for i, s := range scores {
		scores[i] = detect.Judge(arrivals, detect.Configure(s.Model, s.Threshold, *d.window, *d.minStddev))
		scores[i].Model, scores[i].Threshold = s.Model, s.Threshold
	}
	title := fmt.Sprintf("%s: %d gaps judged, window %d", filepath.Base(args[0]), scores[0].Gaps, *d.window)
	if err := detect.Write(d.out, title, scores); err != nil {
		return err
	}
	fmt.Fprintf(d.Stdout, "%s\n\n", title)
	err = detect.Print(d.Stdout, scores)
	_, writeErr := fmt.Fprintf(d.Stdout, "\nResults in %s: detectors.csv, mistakes.csv, detectors.svg\n", d.out)
	return cmp.Or(err, writeErr)
}
