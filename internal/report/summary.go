package report

import (
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/rewire/rewire/internal/expect"
	"github.com/rewire/rewire/internal/number"
	"github.com/rewire/rewire/internal/stats"
	"github.com/rewire/rewire/internal/store"
	"github.com/rewire/rewire/sim"
)

const maxPrintedPoints, maxPrintedFailures = 40, 10

// table returns the short summary: a header, and a row for each point. Columns that say nothing are left out.
func (r *Results) table(maxPoints int) [][]string {
	rows := make([][]string, 1+min(len(r.Points), maxPoints))
	column := func(name string, cell func(*Point) string) {
		if !slices.ContainsFunc(r.Points, func(p *Point) bool { return cell(p) != "" }) {
			return
		}
		rows[0] = append(rows[0], name)
		for i := range rows[1:] {
			rows[1+i] = append(rows[1+i], cell(r.Points[i]))
		}
	}
	for i, key := range r.Keys {
		column(r.ShortKey(key), func(p *Point) string { return p.Values[i].Cell })
	}
	for _, status := range expect.Statuses {
		if r.Count(status) > 0 {
			column(string(status), func(p *Point) string { return strconv.Itoa(p.ByStatus[status]) })
		}
	}
	metric := func(name string) {
		column(name, func(p *Point) string {
			return withInterval(p.Summaries[name], p.ByStatus[sim.OK]+p.ByStatus[sim.Incomplete])
		})
	}
	metric("completed_at")
	column("theory", func(p *Point) string { return number.Digits(p.bound(), 4) })
	metric("messages")
	for _, m := range r.Metrics {
		if r.headline(m.Name) != "" || r.showsCoverage(m.Name) {
			metric(m.Name)
		}
	}
	return rows
}

// headline returns the axis label of a metric that deserves to be shown, or "".
func (r *Results) headline(metric string) string {
	if i := slices.IndexFunc(r.Metrics, func(m store.Metric) bool { return m.Name == metric }); i >= 0 && r.allHave(metric) {
		return r.Metrics[i].Headline
	}
	return ""
}

// counts says how the runs ended.
func (r *Results) counts() string {
	var parts []string
	for _, status := range expect.Statuses {
		if count := r.Count(status); count > 0 {
			parts = append(parts, fmt.Sprint(count, " ", status))
		}
	}
	return fmt.Sprintf("%d runs planned: %s", r.Runs(), strings.Join(parts, ", "))
}

// allHave reports whether the metric is one of every point's algorithm.
func (r *Results) allHave(metric string) bool {
	algorithms := map[string]bool{}
	for _, p := range r.Points {
		name := r.Setting(p.Point, "algorithm")
		algorithms[name] = algorithms[name] || p.Summaries[metric].Count > 0
	}
	for _, has := range algorithms {
		if !has {
			return false
		}
	}
	return true
}

// withInterval shows a mean, and how many runs it rests on if that is not all of them.
func withInterval(s stats.Summary, runs int) string {
	text := number.Digits(s.Mean, 4)
	if margin := s.High - s.Mean; margin > 0 {
		text += " ±" + number.Digits(margin, 2)
	}
	if s.Count > 0 && s.Count < runs {
		text += fmt.Sprintf(" (%d of %d)", s.Count, runs)
	}
	return text
}

// notes returns what a reader of the table should also know.
func (r *Results) notes() (notes []string) {
	for _, metric := range r.Metrics {
		worst, count := 0.0, 0
		for _, point := range r.Points {
			if bound := point.rateBound(metric); metric.Exposure != "" && !math.IsNaN(bound) && r.allHave(metric.Name) {
				worst, count = max(worst, bound), count+1
			}
		}
		if count > 0 {
			notes = append(notes, fmt.Sprintf("Where no %s were seen, they occur on fewer than %s occasions per %s (95%% confidence).",
				words(metric.Name), number.Digits(worst, 2), strings.TrimSuffix(words(metric.Exposure), "s")))
		}
	}
	return notes
}

func words(name string) string { return strings.ReplaceAll(name, "_", " ") }

// Print writes the short summary.
func (r *Results) Print(w io.Writer) {
	columns := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	var hasInterval bool
	for _, row := range r.table(maxPrintedPoints) {
		for i, cell := range row {
			if hasInterval = hasInterval || strings.Contains(cell, "±"); cell == "" {
				row[i] = "-"
			}
		}
		fmt.Fprintln(columns, Printable(strings.Join(row, "\t")))
	}
	columns.Flush()
	if more := len(r.Points) - maxPrintedPoints; more > 0 {
		fmt.Fprintf(w, "... and %d more points in summary.csv\n", more)
	}
	if hasInterval {
		fmt.Fprintln(w, "Means over trials, ± a 95% interval.")
	}
	for _, note := range r.notes() {
		fmt.Fprintln(w, note)
	}
}

// PrintVerdicts writes how each expectation came out, and the runs that broke unexpectedly. If quiet, it writes only failures.
func (r *Results) PrintVerdicts(w io.Writer, dir string, quiet bool) {
	for _, v := range r.Verdicts {
		switch {
		case v.Fails():
			fmt.Fprintf(w, "FAILED   expected %s\n         measured %s\n", Printable(v.Expected), Printable(v.Measured))
		case quiet:
		case v.Holds:
			fmt.Fprintf(w, "holds    %s\n", Printable(v.Expected))
		default:
			fmt.Fprintf(w, "differs  %s; measured %s\n", Printable(v.Expected), Printable(v.Measured))
		}
	}
	shown := 0
	for _, f := range r.Failures {
		if !f.Expected && shown < maxPrintedFailures {
			fmt.Fprintf(w, "%s in run %s (%s): %s\n  %s\n", f.Status, f.Run, Printable(r.Title(f.Point.Point, r.Keys)), Printable(f.Detail), replayCommand(dir, f.Run))
			shown++
		}
	}
	if r.Unexpected > shown {
		fmt.Fprintf(w, "... and %d more; runs.csv has each one's ID and detail\n", r.Unexpected-shown)
	}
}

// Printable keeps users' labels from moving the terminal's cursor.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\t' && !strconv.IsGraphic(r) {
			return ' '
		}
		return r
	}, text)
}

// replayCommand returns the shell command that replays a run.
func replayCommand(dir, run string) string {
	return "rewire replay " + ShellWord(dir) + " --run " + run
}

var plainWord = regexp.MustCompile(`^[\w./][\w./+-]*$`)

// ShellWord quotes a path so that a POSIX shell takes it as one argument, and not as a flag.
func ShellWord(path string) string {
	if strings.HasPrefix(path, "-") {
		path = "./" + path
	}
	if plainWord.MatchString(path) {
		return path
	}
	return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
}
