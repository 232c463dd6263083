# frozen_string_literal: true

$stdout.sync = true
$stdin.each_line { |line| puts 'ROLL' if line.start_with?('TURN') }
