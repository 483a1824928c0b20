package screen

import (
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"
)

// Progress shows one line on a terminal while work takes long. The nil Progress shows nothing.
type Progress struct {
	step atomic.Pointer[string]
	done atomic.Int64
	stop func()
}

// StartProgress returns nil unless out is a terminal. Quick work is over before anything shows.
func StartProgress(out io.Writer) *Progress {
	if !IsTerminal(out) {
		return nil
	}
	p := &Progress{}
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

func (p *Progress) line() string {
	step := p.step.Load()
	if step == nil || *step == "" {
		return ""
	}
	line := fmt.Sprintf("%.50s…", Clean(*step)) // A line that wraps cannot be erased.
	if done := p.done.Load(); done > 0 {
		line += " " + Count(int(done), "object")
	}
	return line
}

// Step names the work that starts now. An empty name shows nothing.
func (p *Progress) Step(name string) {
	if p != nil {
		p.step.Store(&name)
		p.done.Store(0)
	}
}

// Advance counts one object. It is safe for concurrent use.
func (p *Progress) Advance() {
	if p != nil {
		p.done.Add(1)
	}
}

// Stop erases the line. It may be called again.
func (p *Progress) Stop() {
	if p != nil {
		p.stop()
	}
}
