package store

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"strconv"
	"sync"

	"github.com/rewire/rewire/sim"
)

// Run is the journal's record of a finished run.
type Run struct {
	Seed        uint64             `json:"seed"`
	Status      sim.Status         `json:"status"`
	Rounds      int                `json:"rounds"`
	CompletedAt *int               `json:"completed_at,omitempty"`
	Messages    int                `json:"messages"`
	Deliveries  int                `json:"deliveries"`
	Bits        int                `json:"bits"`
	Metrics     map[string]float64 `json:"metrics,omitempty"`
	Detail      string             `json:"detail,omitempty"`
	Curves      []sim.Curve        `json:"curves,omitempty"`
	Nodes       []NodeColumn       `json:"nodes,omitempty"`
	Labels      []string           `json:"labels,omitempty"` // of the nodes, if they are recorded and have any
}

// NodeColumn is one value of every node. A negative value is none.
type NodeColumn struct {
	Name   string `json:"name"`
	IsNode bool   `json:"is_node,omitempty"`
	Values []int  `json:"values"`
}

// Journal is an append-only file with a line for each run: "CHECKSUM POINT TRIAL JSON".
// A line that fails its checksum counts as a run not yet made.
type Journal struct {
	file  *os.File
	mutex sync.Mutex
	end   int64               // of the last whole line
	lines map[string][]extent // by point and trial
}

type extent struct {
	offset int64
	length int
}

const checksumWidth = len("01234567 ")

func checksum(body []byte) []byte { return fmt.Appendf(nil, "%08x ", crc32.ChecksumIEEE(body)) }

// readJournal finds the runs of the manifest's points in a file.
func readJournal(file *os.File, manifest *Manifest) (*Journal, error) {
	j := &Journal{file: file, lines: map[string][]extent{}}
	for _, point := range manifest.Points {
		j.lines[point.ID] = make([]extent, point.Trials)
	}
	for reader := bufio.NewReaderSize(file, 1<<16); ; {
		line, err := reader.ReadBytes('\n')
		if errors.Is(err, io.EOF) {
			return j, nil
		}
		if err != nil {
			return nil, err
		}
		if len(line) > checksumWidth && bytes.HasPrefix(line, checksum(line[checksumWidth:])) {
			j.index(line)
		}
		j.end += int64(len(line))
	}
}

// index notes the line that stands at the end of the journal.
func (j *Journal) index(line []byte) {
	if fields := bytes.SplitN(line, []byte(" "), 4); len(fields) == 4 {
		trials := j.lines[string(fields[1])]
		if trial, err := strconv.Atoi(string(fields[2])); err == nil && trial >= 0 && trial < len(trials) {
			trials[trial] = extent{j.end + int64(len(line)-len(fields[3])), len(fields[3])}
		}
	}
}

// Has reports whether a run is recorded.
func (j *Journal) Has(point Point, trial int) bool { return j.lines[point.ID][trial].length > 0 }

// Raw returns a recorded run's JSON.
func (j *Journal) Raw(point Point, trial int) ([]byte, error) {
	at := j.lines[point.ID][trial]
	text := make([]byte, at.length)
	_, err := j.file.ReadAt(text, at.offset)
	return bytes.TrimSuffix(text, []byte("\n")), err
}

// Read returns a recorded run.
func (j *Journal) Read(point Point, trial int) (run Run, err error) {
	text, err := j.Raw(point, trial)
	if err == nil {
		err = json.Unmarshal(text, &run)
	}
	return run, err
}

// Append records a run, given as a [Run] or as its raw JSON. Many goroutines may call it at once.
func (j *Journal) Append(point Point, trial int, run any) error {
	line := bytes.NewBuffer(fmt.Appendf(make([]byte, checksumWidth, 1024), "%s %d ", point.ID, trial))
	if err := json.NewEncoder(line).Encode(run); err != nil {
		return err
	}
	copy(line.Bytes(), checksum(line.Bytes()[checksumWidth:]))
	j.mutex.Lock()
	defer j.mutex.Unlock()
	if _, err := j.file.WriteAt(line.Bytes(), j.end); err != nil {
		return err
	}
	j.index(line.Bytes())
	j.end += int64(line.Len())
	return nil
}
