package manifest

import (
	"bytes"
	"errors"
	"fmt"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

const byteOrderMark = "\ufeff"

// toUTF8 decodes a file, and drops its byte-order marks. Joining files leaves them at the start of later lines too.
func toUTF8(raw []byte) ([]byte, error) {
	if wide, unit := wideEncoding(raw); wide != nil {
		if len(raw)%unit != 0 {
			return nil, fmt.Errorf("the file is UTF-%d, but ends in the middle of a character: it is cut short, or mixes encodings", 8*unit)
		}
		var err error
		if raw, err = wide.NewDecoder().Bytes(raw); err != nil {
			return nil, err
		}
	}
	if bytes.IndexByte(raw, 0) >= 0 {
		return nil, errors.New("this is not YAML or JSON text: it is binary or compressed, or mixes encodings")
	}
	if !utf8.Valid(raw) {
		number := 1
		for line := range bytes.Lines(raw) {
			if !utf8.Valid(line) {
				break
			}
			number++
		}
		return nil, fmt.Errorf("line %d is not valid UTF-8: save the file as UTF-8 or UTF-16", number)
	}
	raw = bytes.TrimLeft(raw, byteOrderMark)
	if bytes.Contains(raw, []byte("\n"+byteOrderMark)) { // Replacing copies the file, even with nothing to replace.
		raw = bytes.ReplaceAll(raw, []byte("\n"+byteOrderMark), []byte("\n"))
	}
	for i, b := range raw { // A carriage return alone ends a line too.
		if b == '\r' && (i+1 == len(raw) || raw[i+1] != '\n') {
			raw[i] = '\n'
		}
	}
	return raw, nil
}

// wideEncoding knows UTF-16 and UTF-32 by a byte-order mark, or by the zero byte of a first character in ASCII.
func wideEncoding(raw []byte) (wide encoding.Encoding, unit int) {
	starts := func(prefix string) bool { return bytes.HasPrefix(raw, []byte(prefix)) }
	switch {
	case len(raw) < 2:
		return nil, 0
	case starts("\xff\xfe\x00\x00"), starts("\x00\x00\xfe\xff"):
		return utf32.UTF32(utf32.BigEndian, utf32.ExpectBOM), 4
	case starts("\xff\xfe"), raw[0] != 0 && raw[1] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), 2
	case starts("\xfe\xff"), raw[0] == 0 && raw[1] != 0:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), 2
	}
	return nil, 0
}
