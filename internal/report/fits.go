package report

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/rewire/rewire/internal/expect"
	"github.com/rewire/rewire/internal/number"
	"github.com/rewire/rewire/internal/stats"
	"github.com/rewire/rewire/internal/store"
)

// Fit is the growth of one metric along one series of points.
type Fit struct {
	Metric, Against, Series string
	Points                  int
	Blocked                 string // why there is no fit
	stats.Growth
}

func (f Fit) slope() string {
	text := fmt.Sprintf("exponent %.3f", f.Exponent)
	if f.High-f.Low > 1e-9 {
		text += fmt.Sprintf(" (%.3f to %.3f)", f.Low, f.High)
	}
	return text
}

func (f Fit) String() string {
	text := f.slope()
	switch {
	case f.Law == "":
		return text + ", no law fits"
	case f.Rivals != nil:
		return fmt.Sprintf("%s, law %s, but the data cannot tell it from %s", text, f.Law, strings.Join(f.Rivals, " or "))
	}
	return text + ", law " + f.Law
}

// fits returns those that the scenario asks for, after the usual ones.
func (r *Results) fits() (fits []Fit) {
	var requests []store.Fit
	if key := r.mainKey(); r.isNumeric(key) && len(r.groupBy(r.Points, []string{key})) >= 3 {
		for _, metric := range r.MetricNames {
			usual := metric == "completed_at" || metric == "messages" || r.headline(metric) != ""
			if usual && slices.ContainsFunc(r.Points, func(p *Point) bool { return p.Summaries[metric].Count > 0 }) &&
				!slices.ContainsFunc(r.Manifest.Fits, func(f store.Fit) bool { return f.Metric == metric && f.Against == "" }) {
				requests = append(requests, store.Fit{Metric: metric})
			}
		}
	}
	for _, request := range append(requests, r.Manifest.Fits...) {
		fits = append(fits, r.fit(request)...)
	}
	return fits
}

func (r *Results) fit(request store.Fit) (fits []Fit) {
	key := r.sweptKeys(cmp.Or(request.Against, r.mainKey()))[0]
	for _, series := range r.groupBy(r.Points, without(r.varying(), key)) {
		fit := Fit{Metric: request.Metric, Against: key, Series: series.title, Points: len(series.points)}
		var x []float64
		var samples [][]float64
		for _, p := range series.points {
			switch at, summary := r.Value(p.Point, key).Number, p.Summaries[request.Metric]; {
			case summary.Count < p.Trials || p.ByStatus["ok"] < p.Trials:
				fit.Blocked = fmt.Sprintf("%d of %d runs at %s did not finish, or gave no value", p.Trials-min(summary.Count, p.ByStatus["ok"]), p.Trials, r.Title(p.Point, []string{key}))
			case at == nil || *at <= 0 || summary.Mean <= 0:
				fit.Blocked = cmp.Or(fit.Blocked, "a log-log fit needs numbers above zero")
			default:
				x, samples = append(x, *at), append(samples, p.Samples[request.Metric])
			}
		}
		if fit.Blocked == "" && len(slices.Compact(slices.Sorted(slices.Values(x)))) < 3 {
			fit.Blocked = "a fit needs three values of " + key
		}
		if fit.Blocked == "" {
			fit.Growth = stats.Grow(x, samples, append(stats.UsualLaws(x), r.forms(request.Forms, series.points)...))
		}
		fits = append(fits, fit)
	}
	return fits
}

// formula returns the value of an expression over keys at a point, or NaN. It has been validated.
func (r *Results) formula(text string) func(*Point) float64 {
	expression, err := expect.Parse(text)
	return func(p *Point) float64 {
		if err != nil {
			return math.NaN()
		}
		return valueOrNone(expression, func(name string) (float64, error) { return r.Number(p.Point, name) })
	}
}

func (r *Results) forms(texts []string, points []*Point) (laws []stats.Law) {
	for _, text := range texts {
		law, at := stats.Law{Name: text}, r.formula(text)
		for _, p := range points {
			law.Values = append(law.Values, at(p))
		}
		laws = append(laws, law)
	}
	return laws
}

func (r *Results) writeFits(folder *store.Folder) error {
	header := []string{"metric", "against", "series", "points", "exponent", "exponent_low", "exponent_high", "law", "a", "b", "deviation", "rivals", "blocked"}
	return writeCSV(folder, "fits.csv", header, func(w *csv.Writer) error {
		for _, f := range r.Fits {
			digits := func(x float64) string {
				if f.Blocked != "" {
					return ""
				}
				return number.Digits(x, 5)
			}
			// Sums leave an exact zero as something like 1e-13.
			rounded := func(x float64) string { return digits(math.Round(x*1e7) / 1e7) }
			err := w.Write([]string{
				f.Metric, f.Against, Text(f.Series), fmt.Sprint(f.Points), rounded(f.Exponent), rounded(f.Low), rounded(f.High),
				Text(f.Law), rounded(f.A), digits(f.B), rounded(f.Deviation), Text(strings.Join(f.Rivals, "; ")), Text(f.Blocked),
			})
			if err != nil {
				return err
			}
		}
		return nil
	})
}
