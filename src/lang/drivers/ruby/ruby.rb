# frozen_string_literal: true

# Loads an answer in Ruby and calls it, or runs it as a warm program.
#
# Nothing is required, and the driver's one constant is removed before the answer loads. So the answer finds the
# interpreter as it would alone.
module CaddieDriver
  # Keeps the core methods that results pass through as they are now, whatever the answer redefines.
  module Originals
    {
      Array => %i[map join each first flatten all? inspect],
      Hash => %i[map],
      String => %i[gsub match? encode force_encoding valid_encoding? ascii_only? ord lines],
      Integer => %i[to_s anybits?],
      Float => %i[to_s finite?],
      Symbol => %i[to_s]
    }.each do |type, names|
      originals = names.map { |name| type.instance_method(name) }
      refine(type) { originals.each { |original| define_method(original.name, original) } }
    end
  end
  using Originals

  PATH = ARGV.fetch(0).dup.freeze
  MARK = ENV.delete('CADDIE_MARK').to_s.freeze

  # Unlike `require`, this leaves no trace among the loaded features.
  %w[results points days matrices channel outline answer functions programs].each do |part|
    load "#{__dir__}/caddie/#{part}.rb"
  end

  def self.main
    server = ARGV[1] == 'program' ? Programs : Functions
    ARGV.clear
    $PROGRAM_NAME = PATH
    Object.send(:remove_const, :CaddieDriver)
    server.new(Channel.new, File.binread(PATH).force_encoding('UTF-8')).serve
    Process.exit!(true)
  end
end

CaddieDriver.main
