package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/rewire/rewire/internal/expect"
	"github.com/rewire/rewire/internal/number"
	"github.com/rewire/rewire/internal/stats"
	"github.com/rewire/rewire/internal/store"
	"github.com/rewire/rewire/sim"
)

// Verdict is an expectation, and how it came out.
type Verdict struct {
	store.Expectation
	Expected, Measured string
	Holds              bool
}

// Fails reports whether the verdict is a surprise.
func (v Verdict) Fails() bool { return !v.Holds && v.Differs == "" }

// sides holds both sides of one condition, for each run of one point.
type sides struct{ left, right []float64 }

// judge evaluates expectations as the runs go by.
type judge struct {
	*store.Manifest
	conditions []*expect.Condition
	sides      []map[string]*sides // by expectation and point
}

func newJudge(m *store.Manifest) (*judge, error) {
	j := &judge{Manifest: m}
	for _, e := range m.Expect {
		condition, err := expect.Of(e)
		if err != nil {
			return nil, err
		}
		byPoint := map[string]*sides{}
		for _, point := range m.Points {
			if condition != nil && (m.Matches(point, e.Where) || e.Versus != nil && m.Matches(point, e.Versus)) {
				byPoint[point.ID] = &sides{}
			}
		}
		j.conditions, j.sides = append(j.conditions, condition), append(j.sides, byPoint)
	}
	return j, nil
}

// see takes in a run, and reports whether an expectation allows for its status.
func (j *judge) see(point store.Point, run *store.Run) (expected bool) {
	for i, condition := range j.conditions {
		s := j.sides[i][point.ID]
		if s == nil {
			continue
		}
		allowed := slices.Contains(condition.Names(), string(run.Status)) && strings.Contains(run.Detail, j.Expect[i].Detail)
		expected = expected || allowed
		name := func(name string) (float64, error) {
			switch {
			case slices.Contains(expect.Statuses, sim.Status(name)):
				return map[bool]float64{true: 1}[allowed && name == string(run.Status)], nil
			case !expect.IsMeasured(j.Manifest, name):
				return j.Number(point, name)
			case j.Expect[i].Mean == "":
				return valueOf(run, name), nil
			}
			if value, counts := sampleOf(run, name); counts {
				return value, nil
			}
			return math.NaN(), nil
		}
		s.left, s.right = append(s.left, valueOrNone(condition.Left, name)), append(s.right, valueOrNone(condition.Right, name))
	}
	return expected
}

func valueOrNone(expression *number.Expression, name func(string) (float64, error)) float64 {
	value, err := expression.Evaluate(name)
	if err != nil {
		return math.NaN()
	}
	return value
}

func short(x float64) string { return cmp.Or(number.Digits(x, 4), "no value") }

// outcome is how one expectation came out at one point, or for one series.
type outcome struct {
	holds        bool
	where, value string
}

func (r *Results) verdicts(j *judge) (verdicts []Verdict) {
	for i, e := range r.Expect {
		var outcomes []outcome
		for _, point := range r.selected(e.Where) {
			switch s := j.sides[i][point.ID]; {
			case s == nil:
			case e.Mean != "":
				outcomes = append(outcomes, r.judgeMean(j, i, point))
			default:
				outcomes = append(outcomes, r.judgeEvery(j.conditions[i], e, point, s))
			}
		}
		if e.Fit != "" {
			outcomes = r.judgeFit(e)
		}
		verdicts = append(verdicts, summarise(e, outcomes))
	}
	return verdicts
}

// summarise shows the first failure, or else the first few outcomes and the last.
func summarise(e store.Expectation, outcomes []outcome) Verdict {
	v := Verdict{Expectation: e, Expected: describe(e), Holds: len(outcomes) > 0}
	shown := outcomes
	if failed := slices.DeleteFunc(slices.Clone(outcomes), func(o outcome) bool { return o.holds }); len(failed) > 0 {
		v.Holds, shown = false, failed
	}
	var parts []string
	for i, o := range shown {
		if text := o.value; i < 4 || i == len(shown)-1 {
			if o.where != "" {
				text += " at " + o.where
			}
			parts = append(parts, text)
		} else if i == 4 {
			parts = append(parts, "...")
		}
	}
	if v.Measured = strings.Join(parts, "; "); v.Holds && e.Mean+e.Fit == "" && len(outcomes) > 1 {
		if v.Measured = fmt.Sprintf("in every run at %d points", len(outcomes)); e.Every != "" {
			v.Measured += ", such as " + parts[len(parts)-1]
		}
	}
	return v
}

func describe(e store.Expectation) (text string) {
	switch {
	case e.Every != "":
		text = "every run: " + e.Every
	case e.Status != "":
		text = strings.TrimSuffix("every run ends in "+e.Status+": "+e.Detail, ": ")
	case e.Mean != "":
		if text = "mean " + e.Mean; e.Versus != nil {
			text += ", as a multiple of that at " + strings.Join(e.Versus, ", ")
		}
	default:
		if text = e.Fit + " against " + cmp.Or(e.Against, "n"); e.Exponent != nil {
			text += fmt.Sprintf(": exponent from %v to %v", e.Exponent[0], e.Exponent[1])
		}
		if e.Law != "" {
			text += ": law " + e.Law
		}
	}
	if e.Within > 0 {
		text += ", within " + short(100*e.Within) + "%"
	}
	if e.Where != nil {
		text += " (" + strings.Join(e.Where, ", ") + ")"
	}
	return text
}

// whereOf names a point by the keys that the filter leaves open.
func (r *Results) whereOf(point *Point, e store.Expectation) string {
	return r.Title(point.Point, r.only(e.Where).varying())
}

func (r *Results) judgeEvery(c *expect.Condition, e store.Expectation, point *Point, s *sides) outcome {
	o, failures, shown := outcome{where: r.whereOf(point, e)}, 0, 0
	for run, left := range slices.Backward(s.left) {
		if !c.Holds(left, s.right[run], max(c.LastDigit, e.Within*math.Abs(s.right[run]))) {
			failures, shown = failures+1, run
		}
	}
	switch o.holds = failures == 0 && len(s.left) == point.Trials; {
	case len(s.left) < point.Trials:
		o.value = fmt.Sprintf("only %d of %d runs are made", len(s.left), point.Trials)
	case e.Status != "":
		o.value = fmt.Sprintf("%d of %d runs do", len(s.left)-failures, len(s.left))
	default:
		if o.value = fmt.Sprintf("%s against %s", number.Digits(s.left[shown], 7), number.Digits(s.right[shown], 7)); math.IsNaN(s.left[shown]) {
			o.value = "no value"
		}
		if failures > 0 {
			o.value += fmt.Sprintf(" (%d of %d runs fail)", failures, len(s.left))
		}
	}
	return o
}

// meanOf has no value unless every run gave one, since leaving runs out would bias it.
func meanOf(values []float64, trials int) (summary stats.Summary, lacking int) {
	values = slices.DeleteFunc(slices.Clone(values), math.IsNaN)
	return stats.Summarise(values), trials - len(values)
}

func (r *Results) judgeMean(j *judge, i int, point *Point) outcome {
	e, c, o := r.Expect[i], j.conditions[i], outcome{where: r.whereOf(point, r.Expect[i])}
	left, lacking := meanOf(j.sides[i][point.ID].left, point.Trials)
	right, lackingRight := meanOf(j.sides[i][point.ID].right, point.Trials)
	mean, standardError := left.Mean, left.StandardError()
	o.value = withInterval(left, 0)
	if e.Versus != nil {
		other := r.counterpart(point, e.Versus)
		if other == nil {
			o.value = "no point to compare with"
			return o
		}
		base, lackingBase := meanOf(j.sides[i][other.ID].left, other.Trials)
		mean, lacking = left.Mean/base.Mean, max(lacking, lackingBase)
		standardError = math.Hypot(standardError, mean*base.StandardError()) / math.Abs(base.Mean)
		o.value = fmt.Sprintf("%s (%s against %s)", short(mean), short(left.Mean), short(base.Mean))
	}
	if lacking = max(lacking, lackingRight); lacking > 0 {
		o.value = fmt.Sprintf("%d of %d runs gave no value", lacking, point.Trials)
		return o
	}
	if c.LastDigit == 0 {
		o.value += " against " + short(right.Mean)
	}
	if point.Trials == 1 {
		standardError = 0
	}
	o.holds = c.Holds(mean, right.Mean, max(4*math.Hypot(standardError, e.Error)+c.LastDigit, e.Within*math.Abs(right.Mean)))
	return o
}

// counterpart returns the point that a filter matches and that agrees with the given one on most keys.
func (r *Results) counterpart(point *Point, filter []string) (best *Point) {
	most := -1
	for _, other := range r.selected(filter) {
		agreeing := 0
		for k := range r.Keys {
			if other.Values[k].Label == point.Values[k].Label {
				agreeing++
			}
		}
		if agreeing > most && other != point {
			best, most = other, agreeing
		}
	}
	return best
}

func (r *Results) judgeFit(e store.Expectation) (outcomes []outcome) {
	request := store.Fit{Metric: e.Fit, Against: cmp.Or(e.Against, "n")}
	if e.Law != "" && !expect.IsUsualLaw(e.Law) {
		request.Forms = []string{e.Law}
	}
	for _, fit := range r.only(e.Where).fit(request) {
		o := outcome{where: fit.Series, value: fit.Blocked}
		if fit.Blocked == "" {
			if o.value = fit.String(); e.Law == "" {
				o.value = fit.slope()
			}
			o.holds = (e.Exponent == nil || fit.Exponent >= e.Exponent[0] && fit.Exponent <= e.Exponent[1]) && (e.Law == "" || fit.Law == e.Law)
		}
		outcomes = append(outcomes, o)
	}
	return outcomes
}

// Surprises reports whether a run broke in a way that no expectation allows for.
func Surprises(m *store.Manifest) func(store.Point, *store.Run) bool {
	return func(point store.Point, run *store.Run) bool {
		if !isBroken(run.Status) {
			return false
		}
		j, err := newJudge(m)
		return err != nil || !j.see(point, run)
	}
}
