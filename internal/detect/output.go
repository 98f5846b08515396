package detect

import (
	"encoding/csv"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"text/tabwriter"

	"github.com/rewire/rewire/internal/figure"
	"github.com/rewire/rewire/internal/number"
	"github.com/rewire/rewire/internal/store"
)

// Write writes detectors.csv, mistakes.csv and detectors.svg.
func Write(dir, title string, scores []Score) error {
	detectors := [][]string{{"model", "threshold", "gaps", "mistakes", "mean_timeout_s", "mistakes_per_hour", "mistake_recurrence_s", "mistake_duration_s", "accuracy"}}
	mistakes := [][]string{{"model", "threshold", "at_s", "gap_s", "timeout_s"}}
	for _, s := range scores {
		recurrence, duration, accuracy := s.Quality()
		row := []string{s.Model}
		for _, x := range []float64{s.Threshold, float64(s.Gaps), float64(len(s.Mistakes)), s.MeanTimeout, s.PerHour(), recurrence, duration, accuracy} {
			row = append(row, number.Format(x))
		}
		detectors = append(detectors, row)
		for _, m := range s.Mistakes {
			mistakes = append(mistakes, []string{s.Model, row[1], microseconds(m.At), microseconds(m.Gap), microseconds(m.Timeout)})
		}
	}
	for name, rows := range map[string][][]string{"detectors.csv": detectors, "mistakes.csv": mistakes} {
		if err := store.WriteWhole(filepath.Join(dir, name), func(w io.Writer) error { return csv.NewWriter(w).WriteAll(rows) }); err != nil {
			return err
		}
	}
	return store.WriteWhole(filepath.Join(dir, "detectors.svg"), func(w io.Writer) error { return chart(title, scores).Write(w, "svg") })
}

func microseconds(seconds float64) string { return strconv.FormatFloat(seconds, 'f', 6, 64) }

func chart(title string, scores []Score) figure.Chart {
	panel := figure.Panel{X: figure.Axis{Label: "detection time: the mean timeout (s)", Log: true}, Y: figure.Axis{Label: "mistakes per hour", Log: true}}
	note := "One mark for each threshold."
	for _, s := range scores {
		i := slices.IndexFunc(panel.Series, func(series figure.Series) bool { return series.Name == s.Model })
		if i < 0 {
			i, panel.Series = len(panel.Series), append(panel.Series, figure.Series{Name: s.Model, Style: len(panel.Series)})
		}
		point := figure.Point{X: s.MeanTimeout, Y: s.PerHour(), Low: math.NaN(), High: math.NaN()}
		if point.Hollow = len(s.Mistakes) == 0; point.Hollow {
			point.Y, note = 0.5/s.Seconds*3600, "One mark for each threshold. A hollow one made no mistake, and is drawn at half of one."
		}
		panel.Series[i].Points = append(panel.Series[i].Points, point)
	}
	return figure.Chart{Title: title, Note: note, Panels: []figure.Panel{panel}}
}

// Print writes the short summary.
func Print(w io.Writer, scores []Score) error {
	columns := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(columns, "model\tthreshold\tmean timeout (s)\tmistakes\tper hour\taccuracy")
	for _, s := range scores {
		_, _, accuracy := s.Quality()
		fmt.Fprintf(columns, "%s\t%v\t%.4g\t%d\t%s\t%.6f\n", s.Model, s.Threshold, s.MeanTimeout, len(s.Mistakes), number.Digits(s.PerHour(), 3), accuracy)
	}
	return columns.Flush()
}
