require "json"
require "action_view"

view = ActionView::Base.with_empty_template_cache.with_view_paths(["views"], JSON.parse($stdin.read))
view.define_singleton_method(:protect_against_forgery?) { false }
puts view.render(template: "pages/#{ARGV[0]}", layout: "layouts/application")
