package trace

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rewire/rewire/sim"
)

// play writes a trace as its rounds: "a-b b-c|c-d".
func play(t *Trace) string {
	player, rounds := NewPlayer(t.Contacts), make([]string, t.Rounds)
	for round := range rounds {
		active, _ := player.Seek(round)
		var edges []string
		for _, c := range active {
			edges = append(edges, t.Labels[c.U]+"-"+t.Labels[c.V])
		}
		rounds[round] = strings.Join(slices.Compact(slices.Sorted(slices.Values(edges))), " ")
	}
	return strings.Join(rounds, "|")
}

type example struct {
	text    string
	options Options
	want    string // the rounds, or part of the error
}

const usual, lasting, static = "1-2|2-10||1-10", "1-2|1-2 2-10|2-10|1-10", "1-10 1-2 2-10"

var tens = Options{Bin: 10 * time.Second}

var examples = map[string]example{
	"our own":            {text: "round,u,v\n1,1,2\n3,,\n", want: "|1-2||"},
	"SocioPatterns":      {text: "140\t1\t2\tMED\tMED\n160\t2\t10\tMED\tNUR\n200\t10\t1\tNUR\tMED\n", want: usual},
	"SNAP":               {text: "1 2 1082040960\n1 2 1082040960\n10 1 1082040990\n2 10 1082040970", want: usual},
	"KONECT":             {text: "% asym positive\n% 3 3 3\n1 2 5 100\n2 10 1 110\n1 10 2 130\n", want: usual},
	"a header, and CRLF": {text: "t\ti\tj\tDateTime\r\n20\tann\tbo\t2019-06-13 05:50\r\n40\tbo\tcy\t2019-06-13 05:51\r\n", want: "ann-bo|bo-cy"},
	"its own names": {options: tens, want: usual, text: "SOURCE_X\tTARGET_X\tID\tTIMESTAMP\tPROPS\n10\t1\tz\t2013-12-31 16:39:48\t1,2\n" +
		"1\t2\tx\t2013-12-31 16:39:18\t3,4\n2\t10\ty\t2013-12-31 16:39:29\t5,6\n"},
	"a spreadsheet's":    {text: "\ufeffContacts\n\n\"Time\";\"Source\";\"Target\";\n0,5;1.0;2.0;\n;;;\n1,5; 2 ;10;\n3,5;10;1;\n", want: usual},
	"date and clock":     {text: "date,time,from,to\n2024-01-01,23:59:59,1,2\n2024-01-02,00:00:00,2,10\n2024-01-02,00:00:02,1,10\n", want: usual},
	"zones":              {text: "1 2 2024-01-01T12:00Z\n2 10 2024-01-01T14:01+02:00\n1 10 2024-01-01T06:33:00-0530\n", want: usual},
	"milliseconds":       {text: "ts,u,v\n1700000000000,1,2\n1700000000020,2,10\n1700000000060,1,10\n", options: Options{Unit: time.Millisecond}, want: usual},
	"intervals":          {text: "1 2 100 110\n1 10 130 130\n2 10 110 120\n", want: lasting},
	"given columns":      {text: "x 1 1 2 0\nx 2 2 10 1\nx 3 1 10 3\n", options: Options{Columns: []string{"_", "_", "u", "v", "time"}}, want: usual},
	"given names":        {text: "p,q,r,s\n1,2,7,0\n2,10,8,1\n1,10,9,3\n", options: Options{Columns: []string{"s", "p", "q"}}, want: usual},
	"the ONE":            {text: "0 CONN 1 2 up\n0 CONN 2 1 up\n0 CONN 1 2 down\n1 CONN 2 10 up\n1 C M1 1 2 9\n1 CONN 2 1 down\n2 CONN 2 10 down\n3 CONN 1 10 down\n3 CONN 1 10 up\n", want: lasting},
	"GEXF":               {text: `<gexf><graph><nodes><node id="1"><spells><spell start="-9" end="99"/></spells></node></nodes><edges><edge source="1" target="2"><spells><spell start="0" end="1"/></spells></edge><edge source="2" target="10" start="1" endopen="3"/><edge source="10" target="1" start="3"/></edges></graph></gexf>`, want: lasting},
	"an edge list":       {text: "# FromNodeId\tToNodeId\n1 2\n2 1\n2 10\n10 10\n1 10", want: static},
	"a weighted one":     {text: "1,2,0.5\n2,10,0.25\n1,10,1.5\n", options: Options{Static: true}, want: static},
	"nodes called a, b":  {text: "a b\nb c\n", want: "a-b b-c"},
	"GraphML":            {text: `<?xml version="1.0" encoding="ISO-8859-1"?><graphml><graph><edge source="1" target="2"/><edge source="2" target="10"><data key="x">y</data></edge><edge source="1" target="10"/></graph></graphml>`, want: static},
	"GML":                {text: "Creator \"x [y]\"\ngraph [ # a [\n node [ id 1 label \"A\" graphics [ id 9 ] ] node [ id 2 label \"A\" ]\n edge [ source 1 target 2 ] edge [ source 1 target 2 ] edge [ source 2 target 10 ] edge [ source 10 target 1 ] ]", want: static},
	"DOT":                {text: "// note\nstrict digraph \"g\" { node [shape=box]; 1 -> {\"2\" 10}; 2 -> 10 [w=1] }", want: static},
	"ambiguous":          {text: "0 1 2\n1 2 3\n2 3 0\n3 0 1\n", want: "choose with columns, from [[u, v, time] [u, time, v] [time, u, v]]"},
	"two kinds of time":  {text: "1 2 500 7\n2 3 600 9\n1 3 700 8\n", want: "more than one way"},
	"a local date":       {text: "time,u,v\n01/02/2024 10:00,1,2\n", want: "line 2: the date \"01/02/2024 10:00\" could be read in more than one way"},
	"an unstated unit":   {text: "ts,u,v\n1700000000000,1,2\n", want: "set the time unit"},
	"a bad row":          {text: "100 1 2\n110 2 3\n120 1 3\nx 2 3\n140 1 2\n", want: "line 4: not a time"},
	"a short row":        {text: "t,u,v\n100,1,2\n110,2\n120,1,3\n130,1,3\n", want: "line 3: the row has 2 of the 3"},
	"a missing node":     {text: "t,u,v\n100,1,2\n110,,3\n", want: "line 3: a node is missing"},
	"a backwards spell":  {text: "u,v,start,end\n1,2,5,4\n", want: "line 2: the contact ends at 4"},
	"as R saves numbers": {text: "u,v\n1e+01,1\n1,2.0\n2,10\n", want: static},
	"a lost cell":        {text: "u,v\n1,2\n#N/A,3\n", want: "line 3: \"#N/A\" stands where"},
	"a matrix":           {text: "0 1 1\n1 0 0\n1 0 0\n", want: "adjacency matrix"},
	"truncated XML":      {text: "<graphml>\n<graph><edge source=\"1\" target=\"2\"/>", want: "line 2: not valid XML"},
	"truncated GML":      {text: "graph [ edge [ source 1 target 2 ]", want: "ends inside a list"},
	"nothing":            {text: "# empty\n", want: "no edges"},
}

func zipped(text string) []byte {
	var buffer bytes.Buffer
	w := gzip.NewWriter(&buffer)
	_, _ = w.Write([]byte(text))
	w.Close()
	return buffer.Bytes()
}

func TestFormats(t *testing.T) {
	for name, e := range examples {
		for _, text := range [][]byte{[]byte(e.text), zipped(e.text)} {
			got, err := Read(bytes.NewReader(text), e.options)
			if err != nil && !strings.Contains(err.Error(), e.want) {
				t.Errorf("%s: %v", name, err)
			} else if err == nil && play(got) != e.want {
				t.Errorf("%s: read as %s: %.80s", name, got.Reading, play(got))
			}
		}
	}
}

func TestATruncatedGzipIsAnError(t *testing.T) {
	for _, shape := range [][2]string{{"t,u,v\n", "%d,1,2\n"}, {"graph [\n", "edge [ source 0 target %d ]\n"}, {"<graphml>", `<edge source="0" target="%d"/>`}} {
		text := shape[0]
		for i := range 6000 {
			text += fmt.Sprintf(shape[1], i+1)
		}
		whole := zipped(text + map[byte]string{'g': "]", '<': "</graphml>"}[text[0]])
		for _, length := range []int{5, 100, len(whole) * 9 / 10, len(whole) - 1} {
			if _, err := Read(bytes.NewReader(whole[:length]), Options{}); err == nil || !strings.Contains(err.Error(), "cut short") {
				t.Errorf("%.7s, %d of %d bytes: %v", text, length, len(whole), err)
			}
		}
	}
}

func TestInspectAgreesWithBruteForce(t *testing.T) {
	intervals := map[int]bool{}
	for seed := range sim.Rand(500) {
		const n, rounds = 4, 9
		r, text := seed.Fork(0), "round,end,u,v\n0,0,0,1\n8,8,2,3\n"
		present := [rounds]map[sim.Edge]bool{{{U: 0, V: 1}: true}, {}, {}, {}, {}, {}, {}, {}, {{U: 2, V: 3}: true}}
		for range r.IntN(40) {
			u, first := r.IntN(n), r.IntN(rounds+4)-4
			e, last := sim.Edge{U: int32(u), V: int32(r.Other(n, u))}, min(rounds-1, max(0, first+r.IntN(rounds)))
			text += fmt.Sprintf("%d,%d,%d,%d\n", max(0, first), last, e.U, e.V)
			for round := max(0, first); round <= last; round++ {
				present[round][e.Ordered()] = true
			}
		}
		connected := func(first, length int) bool {
			parts := sim.NewPartition(n, nil)
			for e := range present[first] {
				if !slices.ContainsFunc(present[first:first+length], func(edges map[sim.Edge]bool) bool { return !edges[e] }) {
					parts.Join(e)
				}
			}
			return parts.Parts == 1
		}
		var want Facts
		for round := range rounds {
			want.EmptyRounds += 1 - min(1, len(present[round]))
			all := true
			for first := range rounds - round {
				all = all && connected(first, round+1)
			}
			if connected(round, 1) {
				want.ConnectedRounds++
			}
			if all {
				want.MaxInterval = round + 1
			}
		}
		trace, err := Read(strings.NewReader(text), Options{Columns: []string{"round", "end", "u", "v", "_"}})
		if err != nil {
			t.Fatal(err)
		}
		if got := Inspect(trace); got.EmptyRounds != want.EmptyRounds || got.ConnectedRounds != want.ConnectedRounds || got.MaxInterval != want.MaxInterval {
			t.Fatalf("%s\ngot %+v\nwant %+v", text, got, want)
		}
		intervals[want.MaxInterval] = true
	}
	if len(intervals) < 5 {
		t.Errorf("the cases were one-sided: %v", intervals)
	}
}

func TestSortByIsStable(t *testing.T) {
	r, contacts := sim.Rand(1), make([]Contact, 5000)
	for i := range contacts {
		contacts[i] = Contact{First: int32(r.IntN(1 << r.IntN(31))), Last: int32(i)}
	}
	want := slices.SortedStableFunc(slices.Values(contacts), func(a, b Contact) int { return int(a.First - b.First) })
	if got, _ := sortBy(contacts, nil, 1<<30, func(c *Contact) int32 { return c.First }); !slices.Equal(got, want) {
		t.Error("out of order")
	}
}

func FuzzRead(f *testing.F) {
	for _, e := range examples {
		f.Add(e.text, strings.Join(e.options.Columns, ","), e.options.Static)
	}
	f.Fuzz(func(t *testing.T, text, columns string, static bool) {
		got, err := Read(strings.NewReader(text), Options{Columns: slices.Collect(strings.FieldsFuncSeq(columns, func(r rune) bool { return r == ',' })), Static: static})
		if err != nil {
			return
		}
		for _, c := range got.Contacts {
			if c.U >= c.V || int(c.V) >= len(got.Labels) || c.First < 0 || c.First > c.Last || int(c.Last) >= got.Rounds {
				t.Fatalf("%+v in %d rounds of %d nodes", c, got.Rounds, len(got.Labels))
			}
		}
		Inspect(got)
	})
}
