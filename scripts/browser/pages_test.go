// Package browser drives rewire's two pages in headless Chromium, which must be on PATH.
// Set SCREENSHOTS to a folder to keep a picture of each page.
package browser

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// markup is a label that would run, or at least add an element, if a page took it for HTML.
const markup = `</script><img id=injected src=x><b>`

func rewire(t *testing.T, args ...string) {
	t.Helper()
	command := exec.CommandContext(t.Context(), "go", append([]string{"run", "./cmd/rewire"}, args...)...)
	command.Dir = "../.."
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("rewire %v: %v\n%s", args, err, output)
	}
}

func write(t *testing.T, path, text string) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

// tab is an open page, and everything that it should not have done.
type tab struct {
	t          *testing.T
	ctx        context.Context
	mutex      sync.Mutex
	complaints []string
}

func open(t *testing.T, path string) *tab {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.WindowSize(1280, 800), chromedp.WSURLReadTimeout(time.Minute),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	ctx, stop := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stop)
	ctx, stop = chromedp.NewContext(ctx)
	t.Cleanup(stop)
	ctx, stop = context.WithTimeout(ctx, 2*time.Minute)
	t.Cleanup(stop)
	page := &tab{t: t, ctx: ctx}
	err := chromedp.Listen(ctx, func(event any) {
		page.mutex.Lock()
		defer page.mutex.Unlock()
		switch e := event.(type) {
		case *runtime.EventExceptionThrown:
			page.complaints = append(page.complaints, "exception: "+e.ExceptionDetails.Text)
		case *runtime.EventConsoleAPICalled:
			page.complaints = append(page.complaints, "console: "+string(e.Type))
		case *log.EventEntryAdded:
			page.complaints = append(page.complaints, "log: "+e.Entry.Text)
		case *network.EventRequestWillBeSent:
			if e.Request.URL != "file://"+path && !strings.HasPrefix(e.Request.URL, "data:") {
				page.complaints = append(page.complaints, "request: "+e.Request.URL)
			}
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	page.do(chromedp.Navigate("file://" + path))
	return page
}

func (p *tab) do(actions ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	if err := chromedp.Do(p.ctx, actions...); err != nil {
		p.t.Fatal(err)
	}
}

// want waits for a JavaScript condition.
func (p *tab) want(condition string, args ...any) {
	p.t.Helper()
	condition = fmt.Sprintf(condition, args...)
	if _, err := chromedp.Run(p.ctx, chromedp.Poll[bool](condition)); err != nil {
		p.t.Fatalf("%s: %v", condition, err)
	}
}

func (p *tab) shows(id, text string) {
	p.t.Helper()
	p.want("document.getElementById(%q).textContent.includes(%q)", id, text)
}

func (p *tab) slide(to string) {
	p.t.Helper()
	p.want("(slider.value = %s, slider.dispatchEvent(new Event('input')))", to)
}

func (p *tab) complained() string {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return strings.Join(p.complaints, "\n")
}

func (p *tab) finish() {
	p.t.Helper()
	p.want("!document.getElementById('injected')")
	if dir := os.Getenv("SCREENSHOTS"); dir != "" {
		picture, err := chromedp.Run(p.ctx, chromedp.FullScreenshot(100))
		if err != nil {
			p.t.Fatal(err)
		}
		write(p.t, filepath.Join(dir, p.t.Name()+".png"), string(picture))
	}
	if complaints := p.complained(); complaints != "" {
		p.t.Error(complaints)
	}
}

func TestABrokenPageIsCaught(t *testing.T) {
	page := open(t, write(t, filepath.Join(t.TempDir(), "broken.html"), `<img src="missing.png"><script>console.error(1); nothing()</script>`))
	page.want("document.images[0].complete")
	for _, kind := range []string{"exception:", "console:", "request:"} {
		if !strings.Contains(page.complained(), kind) {
			t.Errorf("no %s among:\n%s", kind, page.complained())
		}
	}
}

func TestReport(t *testing.T) {
	dir := t.TempDir()
	scenario := write(t, filepath.Join(dir, "late.yaml"), `
trials: 20
adversary: {name: static, graph: path}
algorithm: {name: queue2, T: 3, requests: {pattern: dynamic, k: 6, rate: 0.1}}
sweep:
  n: [12, 24, 48]
  case: [{label: wait}, {label: "`+markup+`", algorithm.late_requests: compete}]
expect:
  - {claim: Waiting is safe, status: ok, where: late_requests=wait}
  - {claim: Competing is not, mean: violation > 0, where: late_requests=compete}
`)
	rewire(t, "run", scenario, "--out", filepath.Join(dir, "out"))
	page := open(t, filepath.Join(dir, "out", "report.html"))
	page.want("document.images.length > 0 && [...document.images].every((image) => image.naturalWidth > 0)")
	for _, text := range []string{"Waiting is safe", "two tails", "rewire replay", "law n", "late_requests: compete", markup} {
		page.want("document.body.innerText.includes(%q)", text)
	}
	page.finish()
}

func replay(t *testing.T, scenario string) *tab {
	dir := t.TempDir()
	rewire(t, "run", write(t, filepath.Join(dir, "replay.yaml"), scenario), "--out", filepath.Join(dir, "out"))
	rewire(t, "replay", filepath.Join(dir, "out"), "--html", filepath.Join(dir, "replay.html"))
	return open(t, filepath.Join(dir, "replay.html"))
}

func TestReplayStepsAndPlays(t *testing.T) {
	page := replay(t, "{n: 8, algorithm: flood, adversary: frontier}")
	page.shows("states", "informed: 2")
	page.do(chromedp.KeyEvent(kb.ArrowRight))
	page.shows("states", "informed: 3")
	page.do(chromedp.KeyEvent(kb.End))
	page.shows("position", "round 6")
	page.do(chromedp.Click(chromedp.CSS("#back")))
	page.shows("position", "round 5")
	page.do(chromedp.KeyEvent(kb.Home))
	page.shows("states", "uninformed: 7")
	page.slide("3")
	page.shows("position", "round 2")
	page.do(chromedp.KeyEvent(" "))
	page.shows("states", "uninformed: 0")
	page.do(chromedp.Click(chromedp.CSS("#graph circle")))
	page.shows("messages-title", "Messages of 0")
	page.finish()
}

func TestReplayShowsTheBackboneAndTheQueue(t *testing.T) {
	page := replay(t, "{n: 16, algorithm: {name: queue2, requests: {k: 8}}, adversary: {name: random-tree, interval: 8}}")
	page.slide("9")
	page.shows("position", "round 8")
	page.shows("lines", "edge just added")
	page.do(chromedp.KeyEvent(kb.End))
	page.shows("lines", "edge stable for 8 rounds")
	page.shows("lines", "successor")
	page.finish()
}

func TestReplayShowsSuspicionsAmongHundreds(t *testing.T) {
	page := replay(t, "{n: 200, algorithm: swim, faults: [{kind: crash, count: 1, at: 1s}]}")
	page.slide("slider.max / 2")
	page.shows("lines", "suspect")
	page.finish()
}

func TestReplayKeepsLabelsAsText(t *testing.T) {
	trace := write(t, filepath.Join(t.TempDir(), "trace.csv"), "round,u,v\n0,"+markup+",b\n1,b,c\n")
	page := replay(t, fmt.Sprintf("{algorithm: flood, adversary: {name: trace, file: %q}}", trace))
	page.shows("messages", markup)
	page.finish()
}
