package expect

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"gonum.org/v1/plot/vg"

	"github.com/rewire/rewire/internal/number"
	"github.com/rewire/rewire/internal/stats"
	"github.com/rewire/rewire/internal/store"
	"github.com/rewire/rewire/internal/suggest"
	"github.com/rewire/rewire/sim"
)

// ErrNoPoint is a filter that is well formed and matches nothing.
var ErrNoPoint = errors.New("matches no point of the sweep")

// selected returns the points that a filter matches.
func selected(m *store.Manifest, filter []string) ([]store.Point, error) {
	for _, condition := range filter {
		if !strings.Contains(condition, "=") {
			return nil, fmt.Errorf("%q is not KEY=VALUE", condition)
		}
	}
	points := slices.DeleteFunc(slices.Clone(m.Points), func(p store.Point) bool { return !m.Matches(p, filter) })
	if len(points) == 0 {
		return nil, fmt.Errorf("%s %w", strings.Join(filter, ", "), ErrNoPoint)
	}
	return points, nil
}

// SweptKey returns the path of a swept key, given that or its last word.
func SweptKey(m *store.Manifest, name string) (string, error) {
	key, err := m.Key(m.Points[0], name)
	if err != nil || !slices.Contains(m.Keys, key) {
		return "", fmt.Errorf("%q is not a swept key; %s", name, suggest.Nearest(name, m.Keys))
	}
	return key, nil
}

// IsUsualLaw reports whether a law is one that every fit tries.
func IsUsualLaw(name string) bool {
	return name == stats.Constant || slices.ContainsFunc(stats.UsualLaws(nil), func(law stats.Law) bool { return law.Name == name })
}

// checker keeps the first problem with one entry.
type checker struct {
	*store.Manifest
	points []store.Point
	err    error
}

func (c *checker) check(key string, err error) {
	if c.err == nil && err != nil {
		c.err = fmt.Errorf("%w%.0w", sim.Invalid(key, "%v", err), err)
	}
}

func (c *checker) require(ok bool, key, reason string) {
	if !ok {
		c.check(key, errors.New(reason))
	}
}

func (c *checker) where(filter []string) {
	var err error
	c.points, err = selected(c.Manifest, filter)
	c.check("where", err)
}

func (c *checker) metric(key, name string, others ...string) {
	known := append(Metrics(c.Manifest), others...)
	c.require(slices.Contains(known, name), key, fmt.Sprintf("there is no metric %q; %s", name, suggest.Nearest(name, known)))
}

func (c *checker) swept(key string, names ...string) {
	for _, name := range names {
		if name != "" {
			_, err := SweptKey(c.Manifest, name)
			c.check(key, err)
		}
	}
}

// names checks that each name is a metric, where those are allowed, or has a value at every point.
func (c *checker) names(key string, expression *number.Expression, measured bool) {
	for _, name := range expression.Names() {
		for i := 0; i < len(c.points) && c.err == nil && (!measured || !IsMeasured(c.Manifest, name)); i++ {
			if _, err := c.Number(c.points[i], name); err != nil && measured {
				c.check(key, fmt.Errorf("%w; %s", err, suggest.Nearest(name, Metrics(c.Manifest))))
			} else if err != nil {
				c.check(key, fmt.Errorf("%q is not a key with a number at %s", name, c.Title(c.points[i], c.Keys)))
			}
		}
	}
}

func (c *checker) formulas(key string, texts ...string) {
	for _, text := range texts {
		expression, err := Parse(text)
		if c.check(key, err); err == nil && text != "theory" {
			c.names(key, expression, false)
		}
	}
}

// Validate checks an expectation against a plan. Its error is a [*sim.ParamError].
func Validate(m *store.Manifest, e store.Expectation) error {
	c, kind, kinds := checker{Manifest: m}, "", 0
	for key, text := range map[string]string{"every": e.Every, "mean": e.Mean, "status": e.Status, "fit": e.Fit} {
		if text != "" {
			kind, kinds = key, kinds+1
		}
	}
	c.require(kinds == 1, "every", "an expectation has exactly one of every, mean, status and fit")
	c.require(e.Status == "" || slices.Contains(Statuses, sim.Status(e.Status)), "status", "must be ok, incomplete, violation or error")
	c.require(kind == "status" || e.Detail == "", "detail", "applies only with status")
	c.require(kind == "mean" || e.Versus == nil, "versus", "applies only with mean")
	c.require(kind == "fit" || e.Against+e.Law == "" && e.Exponent == nil, kind, "against, exponent and law apply only with fit")
	c.where(e.Where)
	condition, err := Of(e)
	if c.check(kind, err); c.err != nil {
		return c.err
	}
	if condition == nil {
		c.metric("fit", e.Fit)
		c.swept("against", e.Against)
		c.require(e.Law != "" || e.Exponent != nil, "fit", "needs an exponent or a law")
		c.require(e.Exponent == nil || len(e.Exponent) == 2 && e.Exponent[0] <= e.Exponent[1], "exponent", "takes the least and the greatest, as in [0.9, 1.1]")
		if e.Law != "" && !IsUsualLaw(e.Law) {
			c.formulas("law", e.Law)
		}
		return c.err
	}
	c.require(condition.Operator == "~" || e.Within+e.Error == 0, kind, "within and error apply only with ~")
	c.names(kind, condition.Left, true)
	c.names(kind, condition.Right, true)
	c.require(slices.ContainsFunc(condition.Names(), func(name string) bool { return IsMeasured(m, name) }), kind, "names no metric, so no run could fail it")
	if e.Versus != nil {
		_, err := selected(m, e.Versus)
		c.check("versus", err)
	}
	return c.err
}

// ValidateFit checks a fit against a plan.
func ValidateFit(m *store.Manifest, f store.Fit) error {
	c := checker{Manifest: m, points: m.Points}
	c.metric("metric", f.Metric)
	c.swept("against", f.Against)
	c.formulas("forms", f.Forms...)
	return c.err
}

// ValidatePlot checks a figure against a plan.
func ValidatePlot(m *store.Manifest, p store.Plot) error {
	c := checker{Manifest: m}
	c.where(p.Where)
	c.metric("y", p.Y, "progress", "timeline")
	c.require(p.Y != "progress" && p.Y != "timeline" || p.X+p.Log == "" && p.Bounds == nil, "y", "a figure by round takes no x, log or bounds")
	c.swept("x", p.X)
	c.swept("series", p.Series...)
	c.swept("panels", p.Panels...)
	c.formulas("bounds", p.Bounds...)
	c.require(slices.Contains([]string{"", "x", "y", "xy", "none"}, p.Log), "log", "must be x, y, xy or none")
	name := cmp.Or(p.Name, p.Y)
	c.require(filepath.IsLocal(name) && !strings.ContainsAny(name, "/\\\n"), "name", "names a file, so it cannot hold a slash")
	_, err := Width(p.Width)
	c.check("width", err)
	return c.err
}

// Width reads a figure's width; "" gives 0.
func Width(text string) (vg.Length, error) {
	if text == "" {
		return 0, nil
	}
	width, err := vg.ParseLength(strings.ReplaceAll(text, " ", ""))
	if err != nil || number.IsLiteral(text) || !(width >= 4*vg.Centimeter && width <= 100*vg.Centimeter) {
		return 0, fmt.Errorf("%q is not a width from 4cm to 100cm, with a unit: mm, cm, in or pt", text)
	}
	return width, nil
}
