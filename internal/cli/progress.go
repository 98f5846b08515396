package cli

import (
	"fmt"
	"io"
	"os"
	"sync/atomic"
	"time"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"
	"golang.org/x/term"

	"github.com/rewire/rewire/internal/batch"
	"github.com/rewire/rewire/internal/scenario"
)

const (
	workPerNode  = 1000
	barRefresh   = 100 * time.Millisecond
	logLineEvery = 30 * time.Second
)

// progress shows a bar on a terminal, and elsewhere a line now and then. It
// weighs each run by its n, so that time left means something in a sweep over n.
type progress struct {
	plan           *scenario.Plan
	runs           int
	total          int64
	done, finished atomic.Int64
	began          time.Time
	stop, stopped  chan struct{}
}

func newProgress(w io.Writer, quiet bool, plan *scenario.Plan, tasks []batch.Task) *progress {
	p := &progress{plan: plan, runs: len(tasks), began: time.Now(), stop: make(chan struct{}), stopped: make(chan struct{})}
	for _, task := range tasks {
		p.total += p.weight(task)
	}
	go func() {
		defer close(p.stopped)
		switch file, _ := w.(*os.File); {
		case quiet || len(tasks) == 0:
		case file != nil && term.IsTerminal(int(file.Fd())):
			bars := mpb.New(mpb.WithOutput(w), mpb.WithWidth(32), mpb.WithRefreshRate(barRefresh))
			bar := bars.AddBar(p.total+1, mpb.PrependDecorators(decor.Name(plan.Name+" ")),
				mpb.AppendDecorators(decor.Any(func(decor.Statistics) string { return " " + p.status() })))
			p.every(barRefresh, func() { bar.SetCurrent(p.done.Load()) })
			bar.Abort(true)
			bars.Wait()
		default:
			p.every(logLineEvery, func() { fmt.Fprintf(w, "%s: %s\n", plan.Name, p.status()) })
		}
	}()
	return p
}

func (p *progress) weight(task batch.Task) int64 {
	return int64(p.plan.Points[task.Point].N) * workPerNode
}

func (p *progress) every(period time.Duration, show func()) {
	ticker := time.NewTicker(period)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
			show()
		case <-p.stop:
			return
		}
	}
}

func (p *progress) status() string {
	text := fmt.Sprintf("%d of %d runs", p.finished.Load(), p.runs)
	if done := p.done.Load(); done > 0 {
		left := time.Duration(float64(time.Since(p.began)) * float64(p.total-done) / float64(done))
		text += fmt.Sprintf(", about %v left", max(time.Second, left.Round(time.Second)))
	}
	return text
}

func (p *progress) advance(task batch.Task, share float64, finished bool) {
	if p.done.Add(int64(share * float64(p.weight(task)))); finished {
		p.finished.Add(1)
	}
}

func (p *progress) finish() {
	close(p.stop)
	<-p.stopped
}
