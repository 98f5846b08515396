package scenario

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/rewire/rewire/internal/number"
	"github.com/rewire/rewire/internal/suggest"
	"github.com/rewire/rewire/sim"
)

type leafState int

const (
	settled  leafState = iota
	deferred           // an expression or a node, which may depend on other keys
	computing
	broken
)

var errReported = errors.New("already reported")

// set fills a leaf whose value stands by itself, and defers any other.
func (d *decoder) set(l *leaf, param sim.Param) {
	var err error
	switch text, field := l.given.text, l.field; {
	case field.Type() == fileType:
		var file *sim.File
		file, err = d.inputs.open(l.given)
		field.Set(reflect.ValueOf(file))
	case field.Kind() == reflect.String:
		if field.SetString(text); len(param.Choices) > 0 && !slices.Contains(param.Choices, text) {
			err = fmt.Errorf("cannot be %q; %s", text, suggest.Nearest(text, param.Choices))
		}
	case field.Kind() == reflect.Bool:
		i := slices.Index([]string{"false", "true", "no", "yes", "off", "on"}, strings.ToLower(text))
		if field.SetBool(i%2 == 1); i < 0 {
			err = fmt.Errorf("must be true or false, not %q", text)
		}
	case field.Type() == timeType:
		var t time.Duration
		if text == "0" {
			text = "0s"
		}
		if t, err = number.Time(text); err == nil && (t < 0 || t == 0 && param.Min != "") {
			err = errors.New("must be longer than 0")
		}
		field.SetInt(int64(t))
	case field.Type() == nodeType || !isLiteral(text):
		l.state = deferred
	default:
		err = setLiteral(field, text)
	}
	d.settle(l, err)
}

func isLiteral(text string) bool { return number.IsLiteral(withoutRounds(text)) || number.IsTime(text) }

func withoutRounds(text string) string {
	return strings.TrimSuffix(strings.TrimSuffix(text, " rounds"), " round")
}

func setLiteral(field reflect.Value, text string) error {
	switch isTime := number.IsTime(text); {
	case isTime && field.Type() == durationType:
		t, err := number.Time(text)
		field.Set(reflect.ValueOf(sim.Time(t)))
		return err
	case isTime:
		return fmt.Errorf("takes a number, not the time %s", text)
	case field.Kind() == reflect.Float64:
		x, err := number.Float(text)
		field.SetFloat(x)
		return err
	}
	whole, err := number.Int(withoutRounds(text))
	if err != nil && field.Type() == durationType {
		return fmt.Errorf("%w; a bare number counts rounds, and a time needs a unit, as in 30s", err)
	}
	return errors.Join(err, setWhole(field, whole))
}

func setWhole(field reflect.Value, whole int) error {
	switch {
	case field.Type() == durationType:
		field.Set(reflect.ValueOf(sim.Rounds(whole)))
	case !field.CanInt():
		return fmt.Errorf("has the type %v, which a scenario cannot set", field.Type())
	case field.OverflowInt(int64(whole)):
		return fmt.Errorf("%d is too large", whole)
	default:
		field.SetInt(int64(whole))
	}
	return nil
}

func (d *decoder) settle(l *leaf, err error) {
	if err == nil {
		return
	}
	if l.state = broken; !errors.Is(err, errReported) {
		d.found.add(l.given.at, l.path, "%v", err)
	}
}

// compute fills a deferred leaf, after the leaves that it depends on.
func (d *decoder) compute(l *leaf) {
	if l.state != deferred {
		return
	}
	l.state = computing
	err := d.evaluate(l)
	l.state = settled
	d.settle(l, err)
}

func (d *decoder) evaluate(l *leaf) error {
	text := l.given.text
	if l.field.Type() == nodeType && d.labels != nil {
		u := slices.Index(d.labels, text)
		if u < 0 {
			return fmt.Errorf("the file has no node %q; %s", text, suggest.Nearest(text, d.labels))
		}
		return setWhole(l.field, u)
	}
	if isLiteral(text) {
		return setLiteral(l.field, text)
	}
	// Times are computed in rounds, and a result that came from one is a time again.
	round, timed := sim.Network{}.RoundLength(), false
	if given := d.byPath["network.round"]; given != nil {
		round = sim.Network{Round: time.Duration(given.field.Int())}.RoundLength()
	}
	var timeValue func(time.Duration) (float64, error)
	if l.field.Type() == durationType {
		timeValue = func(t time.Duration) (float64, error) {
			timed = true
			return sim.Time(t).In(round), nil
		}
	}
	expression, err := number.Parse(text, timeValue)
	if err != nil {
		return err
	}
	x, err := expression.Evaluate(func(name string) (float64, error) {
		other, err := d.lookUp(name, l)
		if err != nil {
			return 0, err
		}
		if duration, ok := other.field.Interface().(sim.Duration); ok {
			timed = timed || duration.Time != 0
			return duration.In(round), nil
		}
		return other.field.Convert(reflect.TypeFor[float64]()).Float(), nil
	})
	switch {
	case err != nil:
		return err
	case l.field.Kind() == reflect.Float64:
		l.field.SetFloat(x)
		return nil
	case timed && l.field.Type() == durationType:
		nanoseconds, err := number.Floor(math.Round(x * float64(round)))
		l.field.Set(reflect.ValueOf(sim.Time(time.Duration(nanoseconds))))
		return err
	}
	whole, err := number.Floor(x)
	return errors.Join(err, setWhole(l.field, whole))
}

func (l *leaf) isNumber() bool {
	return l.field.Type() == durationType || l.field.Type() != timeType && (l.field.CanInt() || l.field.CanFloat())
}

// lookUp finds the number that a name means to the leaf that uses it: the key
// with that whole path, or else the nearest key with that name.
func (d *decoder) lookUp(name string, user *leaf) (*leaf, error) {
	found := d.byPath[name]
	if found == nil || !found.isNumber() {
		var rival *leaf
		found = nil
		for _, l := range d.byName[name] {
			switch {
			case l == user || !l.isNumber():
			case found == nil || sharedDepth(l.path, user.path) > sharedDepth(found.path, user.path):
				found, rival = l, nil
			case sharedDepth(l.path, user.path) == sharedDepth(found.path, user.path):
				rival = l
			}
		}
		if rival != nil {
			return nil, fmt.Errorf("%s could be %s or %s; write the whole path", name, found.path, rival.path)
		}
	}
	if found == nil {
		return nil, d.unknownName(name)
	}
	if d.compute(found); found.state == computing {
		return nil, fmt.Errorf("depends on %s, which depends on it", found.path)
	}
	if found.state == broken {
		return nil, errReported
	}
	return found, nil
}

func (d *decoder) unknownName(name string) error {
	var names []string
	for name, leaves := range d.byName {
		if leaves[0].isNumber() {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return fmt.Errorf("%q is not a number, nor a key that has one; %s", name, suggest.Nearest(name, names))
}

func sharedDepth(a, b string) (depth int) {
	for i := 0; i < min(len(a), len(b)) && a[i] == b[i]; i++ {
		if a[i] == '.' {
			depth++
		}
	}
	return depth
}

// text returns a leaf's value in one spelling, however it was written.
func (d *decoder) text(l *leaf) string {
	switch value := l.field.Interface().(type) {
	case *sim.File:
		if value == nil {
			return ""
		}
		return d.inputs.byFile[value].Name
	case float64:
		return number.Digits(value, 15)
	case sim.Node:
		if value >= 0 && int(value) < len(d.labels) {
			return d.labels[value]
		}
	}
	return fmt.Sprint(l.field)
}
