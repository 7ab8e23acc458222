  </main>
  <footer><p>Made with care</p></footer>
</div>
</body>
</html>
