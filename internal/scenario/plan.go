package scenario

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"reflect"
	"runtime/metrics"
	"slices"
	"strings"

	"github.com/rewire/rewire/internal/store"
	"github.com/rewire/rewire/sim"
)

// Plan is a validated scenario.
type Plan struct {
	store.Manifest
	Configs     []sim.Config // of each point, without a seed
	Memory      []int        // a rough guess at the bytes that a run of each point needs
	RecordNodes bool
	Resolved    []byte // the scenario with settings applied and defaults filled in
	Warnings    []string

	seed int
}

// Config returns the configuration of one run. Its seed depends on n and the
// trial, not on the point, so that points of one size meet the same draws.
func (p *Plan) Config(point, trial int) sim.Config {
	config := p.Configs[point]
	seed := sim.Rand(p.seed).Fork(config.N).Fork(trial)
	config.Seed = uint64(seed) >> 15 // 15 digits, which spreadsheets keep whole
	return config
}

// Load validates every point of a scenario's sweep. Each of settings is a KEY=VALUE to apply first.
func Load(source Source, settings []string, catalog Catalog) (*Plan, error) {
	var found problems
	root := source.parse(settings, &found)
	if root == nil {
		return nil, found.err()
	}
	l := loader{
		plan: &Plan{}, catalog: catalog, found: found, ids: map[string]bool{},
		inputs: &inputs{source: source, byPath: map[string]*sim.File{}, byFile: map[*sim.File]store.Input{}, byValue: map[*value]*sim.File{}},
	}
	before := len(l.found)
	root = l.sweepEveryNode(root)
	if l.axes = readSweep(root.child("sweep"), &l.found); len(l.found) > before {
		return nil, l.found.err()
	}
	l.plan.Name = strings.TrimSuffix(filepath.Base(source.Path), filepath.Ext(source.Path))
	l.plan.Keys = []string{"n"}
	for _, a := range l.axes {
		if l.plan.Swept = append(l.plan.Swept, a.key); a.key != "n" {
			l.plan.Keys = append(l.plan.Keys, a.key)
		}
	}
	for chosen := range combinations(l.axes) {
		if l.addPoint(applyChoices(root, l.axes, chosen, &l.found), chosen); len(l.found) == maxProblems || l.runs > maxRuns {
			break
		}
	}
	analysis := l.decodeAnalysis(root)
	if len(l.found) == 0 {
		l.plan.Inputs = l.inputs.all
		l.plan.Share()
		root = l.checkAnalysis(analysis, root, len(settings) > 0)
	}
	if err := l.found.err(); err != nil {
		return nil, err
	}
	return l.plan, l.resolve(root)
}

type loader struct {
	plan     *Plan
	catalog  Catalog
	inputs   *inputs
	axes     []axis
	found    problems
	ids      map[string]bool
	runs     int
	defaults [][2]string // the paths and values of the defaults that all points share
}

func (l *loader) addPoint(root *value, chosen []*value) {
	d, settings, config := decodePoint(root, l.catalog, l.inputs)
	if l.runs += settings.Trials; l.runs > maxRuns {
		d.blame("trials", fmt.Sprintf("takes the scenario above the limit of %d runs", maxRuns))
	}
	if name := d.byPath["name"]; name != nil && name.given != nil {
		if l.plan.Name = settings.Name; !filepath.IsLocal(settings.Name) || settings.Name == "." || strings.ContainsAny(settings.Name, `/\`) {
			d.blame("name", "names a folder, so it cannot be empty or hold a slash")
		}
	}
	if len(d.found) == 0 {
		l.plan.seed, l.plan.RecordNodes = settings.Seed, len(settings.Record) > 0
		l.plan.Configs, l.plan.Memory = append(l.plan.Configs, config), append(l.plan.Memory, 0)
		point := l.describe(d, config, chosen)
		point.Trials = settings.Trials
		l.tryOut(d, &point)
		l.plan.Points = append(l.plan.Points, point)
		l.shareDefaults(d)
	}
	l.adopt(d)
}

func (l *loader) adopt(d *decoder) {
	for _, p := range d.found {
		l.found.add(p.at, p.key, "%s", p.text)
	}
}

// describe names a point. Its ID comes from what it runs, so it survives any growth of the sweep.
func (l *loader) describe(d *decoder, config sim.Config, chosen []*value) store.Point {
	point := store.Point{N: config.N, Settings: map[string]string{"algorithm": config.Algorithm.Name, "adversary": config.Adversary.Name}}
	for _, leaf := range d.leaves {
		if leaf.path == "name" || leaf.path == "trials" || d.text(leaf) == "" {
			continue
		}
		if point.Settings[leaf.path] = d.text(leaf); leaf.field.Type() == fileType {
			point.Settings[leaf.path] = "sha256:" + l.inputs.byFile[leaf.field.Interface().(*sim.File)].SHA256
		}
	}
	point.Values = []store.Value{d.swept("n", nil)}
	for i, a := range l.axes {
		v := d.swept(a.key, chosen[i])
		if a.key == "n" {
			point.Values[0] = v
			continue
		}
		point.Values = append(point.Values, v)
		if v.Label != v.Cell { // two expressions may come to one value
			point.Settings[a.key+" as written"] = v.Label
		}
	}
	hash := sha256.New()
	for _, key := range slices.Sorted(maps.Keys(point.Settings)) {
		fmt.Fprintf(hash, "%q=%q\n", key, point.Settings[key])
	}
	point.ID = "r" + hex.EncodeToString(hash.Sum(nil)[:6])
	if l.ids[point.ID] {
		d.blame("sweep", "two points are the same run: "+l.plan.Title(point, l.plan.Swept))
	}
	l.ids[point.ID] = true
	return point
}

// swept returns a point's value of a key, for tables and figures.
func (d *decoder) swept(key string, written *value) store.Value {
	l := d.byPath[key]
	if l == nil && written.shape == scalar { // a short form, as in "latency: 5ms"
		if i := slices.IndexFunc(d.leaves, func(l *leaf) bool { return l.given == written }); i >= 0 {
			l = d.leaves[i]
		}
	}
	if l == nil {
		return store.Value{Cell: blockLabel(written), Label: blockLabel(written)}
	}
	v := store.Value{Cell: strings.TrimPrefix(d.text(l), "inputs/")}
	v.Label = v.Cell
	if !l.isNumber() || l.field.Type() == nodeType {
		return v
	}
	if key != "n" && !isLiteral(written.text) {
		v.Label = written.text
	}
	x := 0.0
	switch value := l.field.Interface().(type) {
	case sim.Duration:
		if x = float64(value.Rounds); value.Time != 0 {
			x, v.Unit = value.Time.Seconds(), "s"
		}
	default:
		x = l.field.Convert(reflect.TypeFor[float64]()).Float()
	}
	v.Number = &x
	return v
}

// tryOut builds a point's first run, which makes every plug-in check its part.
func (l *loader) tryOut(d *decoder, point *store.Point) {
	where := ""
	if len(l.axes) > 0 {
		where = " (at " + l.plan.Title(*point, l.plan.Swept) + ")"
	}
	before := allocated()
	simulation, err := sim.New(l.plan.Config(len(l.plan.Configs)-1, 0))
	if _, panicked := errors.AsType[*sim.PanicError](err); panicked {
		return // a fault of the plug-in, which its runs will report
	}
	if err != nil {
		known := len(d.found)
		if d.blameError("", err); len(d.found) > known {
			d.found[known].text += where
		}
		return
	}
	l.plan.Memory[len(l.plan.Memory)-1] = 2 * (allocated() - before + simulation.WorkingBytes()) // the collector lets garbage double a heap
	protocol := simulation.Protocol()
	point.Bound, point.GaugeAxis, point.RoundSeconds = protocol.Bound, protocol.GaugeAxis, simulation.RoundLength().Seconds()
	for _, metric := range protocol.Metrics {
		if !slices.ContainsFunc(l.plan.Metrics, func(m store.Metric) bool { return m.Name == metric.Name }) {
			l.plan.Metrics = append(l.plan.Metrics, store.Metric{Name: metric.Name, Exposure: metric.Exposure, Headline: metric.Headline})
		}
	}
	for _, nodeValue := range protocol.NodeValues {
		if l.plan.RecordNodes && !slices.Contains(l.plan.NodeValues, nodeValue.Name) {
			l.plan.NodeValues = append(l.plan.NodeValues, nodeValue.Name)
		}
	}
	for _, warning := range simulation.Warnings() {
		if !slices.Contains(l.plan.Warnings, warning) {
			l.plan.Warnings = append(l.plan.Warnings, warning)
		}
	}
}

func allocated() int {
	sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(sample)
	return int(sample[0].Value.Uint64())
}
