package gauntlet;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** The frames of support/frames.hpp, on standard input and output. */
final class Frames {
  private final DataInputStream in =
      new DataInputStream(new BufferedInputStream(new FileInputStream(FileDescriptor.in)));
  private final DataOutputStream out =
      new DataOutputStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)));

  /** Throws at the end of the input. */
  byte[] read() throws IOException {
    byte[] content = new byte[(int) Long.reverseBytes(in.readLong())];
    in.readFully(content);
    return content;
  }

  /** Reads a frame of words that each end with NUL. */
  String[] readWords() throws IOException {
    String[] words = new String(read(), StandardCharsets.UTF_8).split("\0", -1);
    return Arrays.copyOf(words, words.length - 1);
  }

  void write(byte[] content) throws IOException {
    out.writeLong(Long.reverseBytes(content.length));
    out.write(content);
    out.flush();
  }

  void write(String text) throws IOException {
    write(text.getBytes(StandardCharsets.UTF_8));
  }
}
