// Package progress tells a person at a terminal that long work goes on.
package progress

import (
	"fmt"
	"io"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/term"

	"toporoute.io/toporoute/internal/plugin/words"
)

// Indicator shows one line on a terminal while work takes long. The nil Indicator shows nothing.
type Indicator struct {
	step atomic.Pointer[string]
	done atomic.Int64
	stop func()
}

// IsTerminal reports whether a person is watching out.
func IsTerminal(out io.Writer) bool {
	file, isFile := out.(*os.File)
	return isFile && term.IsTerminal(int(file.Fd()))
}

// Start returns nil unless out is a terminal. Quick work is over before anything shows.
func Start(out io.Writer) *Indicator {
	if !IsTerminal(out) {
		return nil
	}
	p := &Indicator{}
	stopping, stopped := make(chan struct{}), make(chan struct{})
	p.stop = sync.OnceFunc(func() { close(stopping); <-stopped })
	go func() {
		defer close(stopped)
		ticker, erase := time.NewTicker(400*time.Millisecond), ""
		defer ticker.Stop()
		for {
			select {
			case <-stopping:
				fmt.Fprint(out, erase)
				return
			case <-ticker.C:
				line := p.line()
				fmt.Fprint(out, erase, line)
				erase = ""
				if line != "" {
					erase = "\r\x1b[K"
				}
			}
		}
	}()
	return p
}

func (p *Indicator) line() string {
	step := p.step.Load()
	if step == nil || *step == "" {
		return ""
	}
	line := fmt.Sprintf("%.50s…", words.Clean(*step)) // A line that wraps cannot be erased.
	if done := p.done.Load(); done > 0 {
		line += " " + words.Count(int(done), "object")
	}
	return line
}

// Step names the work that starts now. An empty name shows nothing.
func (p *Indicator) Step(name string) {
	if p != nil {
		p.step.Store(&name)
		p.done.Store(0)
	}
}

// Advance counts one object. It is safe for concurrent use.
func (p *Indicator) Advance() {
	if p != nil {
		p.done.Add(1)
	}
}

// Stop erases the line. It may be called again.
func (p *Indicator) Stop() {
	if p != nil {
		p.stop()
	}
}
