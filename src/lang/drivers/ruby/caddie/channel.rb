# frozen_string_literal: true

module CaddieDriver
  using Originals

  # The protocol's two pipes, on descriptors that the answer has no reason to touch.
  class Channel
    BATCH = 1 << 16
    # caddie's JSON reads as Ruby but for these: symbols as keys, interpolation, and fractions.
    DIFFERS = /[{#]/
    TOKEN = /"(?:[^"\\]++|\\.)*+"|:/
    FRACTION = %r{\{"\$"=>"(-?\d+)/(\d+)"\}}

    def initialize
      inherited = IO.new(3)
      @requests = inherited.dup.binmode
      inherited.close
      @stdout = $stdout
      @records = $stdout.dup.binmode
      @records.sync = true
      @records.write(MARK)
    end

    # Parses all the lines that have arrived at once, which is several times faster than one by one.
    def each_request(&block)
      until @requests.eof?
        lines = @requests.readpartial(BATCH)
        lines << @requests.readpartial(BATCH) until lines.end_with?("\n")
        parse(lines.force_encoding('UTF-8')).each(&block)
      end
    end

    def reply(json)
      flush
      @records.write("\0\x1e#{MARK}#{json}\n")
    end

    def flush
      @stdout.flush
    rescue IOError, SystemCallError
      nil # The answer closed it.
    end

    def close
      @requests.close
      @records.close
    end

    private

    def null = nil

    def as_ruby(json)
      json.gsub(TOKEN) { _1 == ':' ? '=>' : _1.gsub('#', '#' => '\#') }.gsub(FRACTION, 'Rational(\1,\2)')
    end

    def parse(lines)
      lines = as_ruby(lines) if lines.match?(DIFFERS)
      instance_eval("[#{lines.gsub("\n", ',')}]", __FILE__, __LINE__) # [[0,0,[[1]]],[0,0,[[2]]],]
    end
  end
end
